-- For wrk: posts each line of a file in turn, and counts the verdicts.
local requests, position, threads = {}, 0, {}
allowed, failed = 0, 0

function setup(thread)
  table.insert(threads, thread)
end

function init(args)
  for body in io.lines(args[1]) do
    table.insert(requests, wrk.format("POST", nil, { ["Content-Type"] = "application/json" }, body))
  end
end

function request()
  position = position % #requests + 1
  return requests[position]
end

function response(status, _, body)
  if status ~= 200 then
    failed = failed + 1
  elseif body:find('"allowed":true', 1, true) then
    allowed = allowed + 1
  end
end

function done(summary, latency)
  local errors = summary.errors
  print(string.format(
    '{"answered":%d,"allowed":%d,"failed":%d,"microseconds":%d,"p50":%d,"p99":%d}',
    summary.requests,
    threads[1]:get("allowed"),
    threads[1]:get("failed") + errors.connect + errors.read + errors.write + errors.timeout,
    summary.duration,
    latency:percentile(50),
    latency:percentile(99)
  ))
end
