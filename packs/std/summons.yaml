# What the standard archetypes summon. To put your own in the place of one, define it again:
#
#   std.ambusher: {extends: bandit, faction: outlaws, spawn_weight: 0}

archetypes:
  # A warlock's pet.
  std.imp:
    extends: std.melee
    kind: minion
    stats: {hp: 30, ap: 5, def: 1}
    radius: 0.3
    speed: 5
    senses: {radius: 20}
    spawn_weight: 0

  # Heals the friends around it.
  std.totem:
    kind: minion
    stats: {hp: 20, ap: 5, def: 1}
    skills: [std.heal]
    speed: 0
    senses: {radius: 20, investigates: false}
    tactics: {fight: {move: hold}}
    spawn_weight: 0

  # A patch of ground that burns whoever stays on it.
  std.hazard:
    kind: minion
    stats: {ap: 5, def: 1}
    skills: [std.burn]
    unattackable: true
    speed: 0
    senses: {radius: 4, investigates: false}
    target: 1 / max(distance, 0.5)
    tactics: {fight: {move: hold}}
    spawn_weight: 0

  # Lies in wait for an escort. Left in `monsters`, a summon would take its owner's side.
  std.ambusher:
    extends: std.melee
    faction: ambushers
    stats: {hp: 30, ap: 5, def: 1}
    senses: {radius: 15}
    spawn_weight: 0
