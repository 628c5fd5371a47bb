-- Requests a path prefix followed by a number, and prints the totals as Java properties. For one wrk thread.
local loadThread, head, tail, paths
sent = 0

function setup(thread)
  loadThread = thread
end

function init(arguments)
  -- Formatting each request anew would take time from the server, which shares the cores.
  head, tail = wrk.format("GET", arguments[1] .. "\0"):match("(.*)%z(.*)")
  paths = tonumber(arguments[2])
end

function request()
  local text = head .. (sent % paths) .. tail
  sent = sent + 1
  return text
end

function done(summary, latency)
  local errors = summary.errors
  print(("sent=%d"):format(loadThread:get("sent")))
  print(("answered=%d"):format(summary.requests))
  print(("errors=%d"):format(errors.connect + errors.read + errors.write + errors.status + errors.timeout))
  print(("lengthMillis=%d"):format(summary.duration / 1000))
  print(("p50Micros=%d"):format(latency:percentile(50)))
  print(("p99Micros=%d"):format(latency:percentile(99)))
end
