# What any pack can extend or name. A pack gets only those that it uses.
skills:
  std.strike: {range: 2, cooldown: 1.5, windup: 0.4}
  std.shoot: {range: 15, cooldown: 2}

archetypes:
  # Stands still, keeps a threat table and never attacks.
  std.dummy:
    aggression: passive
    speed: 0
    tactics: {stand: {move: hold}}

  # Closes in, and gives warning of each blow.
  std.melee:
    skills: [std.strike]

  # Keeps its distance, and cares little for who is nearest.
  std.ranged:
    skills: [std.shoot]
    senses: {radius: 15}
    threat: {distance_k: 2}
    tactics: {fight: {move: keep_range}}
