-- Requests a path prefix followed by a number, and prints the totals as Java properties. For one wrk thread.
-- Arguments: the prefix, how many numbers there are and, to PUT, a file with the end of every body.
local loadThread, head, tail, paths, puts
sent = 0

function setup(thread)
  loadThread = thread
end

function init(arguments)
  -- Formatting each request anew would take time from the server, which shares the cores.
  head, tail = wrk.format("GET", arguments[1] .. "\0"):match("(.*)%z(.*)")
  paths = tonumber(arguments[2])
  if arguments[3] then
    local file = assert(io.open(arguments[3], "rb"))
    local filler = file:read("*a")
    file:close()
    -- A path gets two bodies by turns, since a store could skip a write that changes nothing.
    puts = {}
    for n = 0, 2 * paths - 1 do
      puts[n] = wrk.format("PUT", arguments[1] .. (n % paths), nil, ("%08d"):format(n) .. filler)
    end
  end
end

function request()
  local text = puts and puts[sent % (2 * paths)] or head .. (sent % paths) .. tail
  sent = sent + 1
  return text
end

function done(summary, latency)
  local errors = summary.errors
  print(("sent=%d"):format(loadThread:get("sent")))
  print(("answered=%d"):format(summary.requests))
  print(("errors=%d"):format(errors.connect + errors.read + errors.write + errors.status + errors.timeout))
  print(("bytes=%.0f"):format(summary.bytes))
  print(("lengthMillis=%d"):format(summary.duration / 1000))
  print(("p50Micros=%d"):format(latency:percentile(50)))
  print(("p99Micros=%d"):format(latency:percentile(99)))
end
