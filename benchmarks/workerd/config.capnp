using Workerd = import "/workerd/workerd.capnp";

# The harness gives the socket's address and the folder of "disk" on the command line.
const config :Workerd.Config = (
  services = [
    (name = "counter", worker = .counter),
    (name = "disk", disk = (writable = true)),
  ],
  sockets = [(name = "http", http = (), service = "counter")],
  # For the route that collects garbage before memory is measured.
  v8Flags = ["--expose-gc"],
);

const counter :Workerd.Worker = (
  modules = [(name = "counter.js", esModule = embed "counter.js")],
  compatibilityDate = "2026-12-17",
  durableObjectNamespaces = [
    (className = "CounterCell", uniqueKey = "counter", enableSql = true),
    (className = "EchoCell", uniqueKey = "echo", enableSql = true),
    (className = "RoomCell", uniqueKey = "room", enableSql = true),
  ],
  durableObjectStorage = (localDisk = "disk"),
  bindings = [
    (name = "COUNTER", durableObjectNamespace = "CounterCell"),
    (name = "ECHO", durableObjectNamespace = "EchoCell"),
    (name = "ROOM", durableObjectNamespace = "RoomCell"),
  ],
);
