package tally;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.cellj.api.Body;
import dev.cellj.api.Env;
import dev.cellj.api.ExecutionContext;
import dev.cellj.api.Fetcher;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.api.Worker;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/** Counts in cells, and tells of its own version and of the process. Its versions meet in the system properties. */
public final class App implements Worker {
    static final String VERSION =
            Body.of(App.class.getResourceAsStream("/version")).text();

    private static final Queue<WeakReference<ClassLoader>> LOADERS = shared("loaders", ConcurrentLinkedQueue::new);
    private static final Semaphore GO = shared("go", () -> new Semaphore(0));
    private static final ThreadLocal<Object> LEFT_BEHIND = new ThreadLocal<>();

    static {
        if (VERSION.equals("failing")) {
            throw new IllegalStateException("no licence");
        }
        LOADERS.add(new WeakReference<>(App.class.getClassLoader()));
    }

    @Override
    public Response fetch(Request request, Env env, ExecutionContext ctx) throws Exception {
        LEFT_BEHIND.set(this);
        String name = request.query("name").orElse("");
        if (request.path().equals("/count") || request.path().equals("/socket")) {
            return env.cells("TALLY", Fetcher.class).getByName(name).fetch(request);
        }
        return Response.text(String.valueOf(
                switch (request.path().substring(request.path().lastIndexOf('/'))) {
                    case "/version" -> VERSION;
                    case "/var" -> env.get(name, String.class);
                    case "/leak" -> throw new IllegalStateException("bad key " + env.get(name, String.class));
                    case "/jackson" ->
                        Class.forName("com.fasterxml.jackson.core.json.PackageVersion")
                                .getField("VERSION")
                                .get(null);
                    case "/sees" -> sees(name);
                    case "/late" -> {
                        GO.acquire();
                        yield VERSION + " " + new Late();
                    }
                    case "/waiting" -> GO.hasQueuedThreads();
                    case "/go" -> {
                        GO.release();
                        yield sees("tally.App$Late");
                    }
                    case "/loaders" -> {
                        System.gc();
                        yield LOADERS.stream()
                                .filter(loader -> !loader.refersTo(null))
                                .count();
                    }
                    case "/metaspace" ->
                        ManagementFactory.getMemoryPoolMXBeans().stream()
                                .filter(pool -> pool.getName().equals("Metaspace"))
                                .findAny()
                                .orElseThrow()
                                .getUsage()
                                .getUsed();
                    case "/descriptors" ->
                        ((UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean())
                                .getOpenFileDescriptorCount();
                    default -> throw new IllegalArgumentException(request.path());
                }));
    }

    private static boolean sees(String className) {
        try {
            Class.forName(className, false, Thread.currentThread().getContextClassLoader());
            return true;
        } catch (ClassNotFoundException e) {
            return false;
        }
    }

    @SuppressWarnings("unchecked")
    private static <T> T shared(String name, Supplier<T> first) {
        return (T) System.getProperties().computeIfAbsent("tally." + name, _ -> first.get());
    }

    record Late() {}
}
