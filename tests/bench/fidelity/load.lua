-- Half of the requests show an item, a fifth list a shop's items, and the rest buy one.
function request()
  local drawn = math.random()
  if drawn < 0.5 then
    return wrk.format("GET", "/item/" .. math.random(200000))
  elseif drawn < 0.7 then
    return wrk.format("GET", "/shop/" .. math.random(10000))
  end
  return wrk.format("GET", "/buy/" .. math.random(200000))
end

function done(summary)
  io.write(string.format("counts %d %d %d\n", summary.requests, summary.errors.status, summary.duration))
end
