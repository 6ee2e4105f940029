name: a marcher passes a tower that it would rather hit but cannot get at
pack:
  skills: {swing: {range: 1, cooldown: 1}}
  archetypes:
    stalker: {skills: [swing], goal: nexus, target: 1 / target.hp}
play: true
entities:
  stalker: {archetype: stalker}
  core: {kind: nexus, position: [60, 0, 0], hp: 5000}
  tower: {kind: tower, position: [15, 0, 6], hp: 50}
  fence: {kind: wall, position: [15, 0, 6], obstacle: {box: [6, 0.8, 6]}}
steps:
  # It tries the way to the tower at most every 5 s.
  - at: 10
    expect: {stalker: {target: core, near: {position: [40, 0, 0], within: 4}}}
    decisions: [{entity: stalker, target: tower, count: {min: 1, max: 2}}]
