-- LÖVE without a display or a sound card.
function love.conf(settings)
  for name in pairs(settings.modules) do
    settings.modules[name] = name == "event"
  end
end
