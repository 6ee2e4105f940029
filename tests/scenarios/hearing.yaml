name: an agent walks to a sound at full speed, looks around, and goes back to its post
play: true
pack:
  skills: {swing: {}}
  archetypes: {guard: {skills: [swing]}}
entities: {guard: {archetype: guard}}
steps:
  - at: 1
    events: [{sound: {position: [12, 0, 0], radius: 20}}]
    expect: {guard: {mode: investigate}}
    commands: [{move: {entity: guard, way: investigate, destination: [12, 0, 0], speed: 4}}]
  - {at: 4.2, expect: {guard: {mode: investigate, near: {position: [12, 0, 0], within: 2}}}}
  - at: 6.2
    expect: {guard: {mode: investigate}}
    commands: [{face: {entity: guard}}]
  - at: 16
    expect: {guard: {mode: life, near: {position: [0, 0, 0], within: 1.5}}}
    commands: [{reset: {}, count: 0}, {set_invulnerable: {}, count: 0}]
---
name: named sounds carry their own distances, and a crouch carries none
pack:
  skills: {swing: {}}
  archetypes: {guard: {skills: [swing], senses: {radius: 0}}}
entities:
  at_1: {archetype: guard, position: [1, 0, 0]}
  at_9: {archetype: guard, position: [9, 0, 0]}
  at_13: {archetype: guard, position: [13, 0, 0]}
  at_51: {archetype: guard, position: [51, 0, 0]}
  hero: {}
steps:
  - {at: 1, events: [{sound: {source: hero, name: crouch}}], expect: {at_1: {mode: life}}}
  - at: 1.1
    events: [{sound: {source: hero, name: footstep}}]
    expect: {at_1: {mode: investigate}, at_9: {mode: life}}
  - at: 1.2
    events: [{sound: {source: hero, name: running}}]
    expect: {at_9: {mode: investigate}, at_13: {mode: life}}
  - at: 1.3
    events: [{sound: {source: hero, name: gunshot}}]
    expect: {at_13: {mode: investigate}, at_51: {mode: life}}
---
name: a pack adds sounds, keen ears hear further, and the deaf hear nothing
pack:
  sounds: {whistle: 20}
  skills: {swing: {}}
  archetypes:
    guard: {skills: [swing]}
    hound: {extends: guard, senses: {hearing: 2}}
    golem: {extends: guard, senses: {hearing: 0}}
entities:
  guard: {archetype: guard, position: [21, 0, 0]}
  hound: {archetype: hound, position: [39, 0, 0]}
  golem: {archetype: golem, position: [2, 0, 0]}
steps:
  - at: 1
    events: [{sound: {position: [0, 0, 0], name: whistle}}]
    expect: {guard: {mode: life}, hound: {mode: investigate}, golem: {mode: life}}
---
name: a sound with no radius and an unknown name is a problem
pack: {archetypes: {guard: {}}}
entities: {guard: {archetype: guard}}
steps:
  - at: 1
    events: [{sound: {position: [1, 0, 0], name: gunshoot}}]
    problems: [{code: unknown_name, message: gunshoot, count: 1}]
---
name: a sound is heard through a wall, and its maker is found by walking round
play: true
pack:
  skills: {swing: {}}
  archetypes: {guard: {skills: [swing]}}
level: {grid: ["....#....", "....#....", "....#....", "....#....", ".........", "........."]}
entities:
  guard: {archetype: guard, position: [1.5, 0, 0.5]}
  hero: {position: [7.5, 0, 0.5], hp: 9000}
steps:
  - at: 1
    events: [{sound: {source: hero, name: footstep}}]
    expect: {guard: {mode: investigate, table: []}}
  - {at: 5, expect: {guard: {mode: combat, target: hero}}}
---
name: a friend's noise is ignored, and so is any noise during a fight
pack:
  skills: {swing: {}}
  archetypes: {guard: {skills: [swing]}}
entities:
  idler: {archetype: guard, position: [-30, 0, 0]}
  fighter: {archetype: guard}
  hero: {position: [2, 0, 0]}
steps:
  - {at: 1, events: [{sound: {source: fighter, name: gunshot}}], expect: {idler: {mode: life}}}
  - at: 2
    events: [{sound: {position: [0, 0, 20], name: gunshot}}]
    expect: {idler: {mode: investigate}, fighter: {mode: combat, target: hero}}
---
name: a marcher investigates only if it is told to
pack:
  skills: {swing: {}}
  archetypes:
    brute: {skills: [swing], goal: nexus}
    scout: {extends: brute, senses: {investigates: true}}
    sentry: {skills: [swing], senses: {investigates: false}}
entities:
  brute: {archetype: brute}
  scout: {archetype: scout}
  sentry: {archetype: sentry}
  core: {kind: nexus, position: [200, 0, 0]}
steps:
  - at: 1
    events: [{sound: {position: [0, 0, 20], name: gunshot}}]
    expect: {brute: {mode: life}, scout: {mode: investigate}, sentry: {mode: life}}
    commands: [{move: {entity: scout, way: investigate}}]
---
name: a newer sound draws an agent away from an older one
pack:
  skills: {swing: {}}
  archetypes: {guard: {skills: [swing]}}
entities: {guard: {archetype: guard}}
steps:
  - {at: 1, events: [{sound: {position: [20, 0, 0], name: gunshot}}]}
  - at: 2
    events: [{sound: {position: [0, 0, 20], name: gunshot}}]
    commands: [{move: {way: investigate, destination: [0, 0, 20]}}]
---
name: an agent searches for as long as its pack says
pack:
  skills: {swing: {}}
  archetypes: {guard: {skills: [swing], senses: {search_time: 8}}}
entities: {guard: {archetype: guard}}
steps:
  - {at: 1, events: [{sound: {position: [0.5, 0, 0], name: gunshot}}]}
  - {at: 8.8, expect: {guard: {mode: investigate}}}
  - {at: 9.3, expect: {guard: {mode: life}}}
---
name: a sound that no path reaches does not hold an agent for ever
play: true
pack:
  skills: {swing: {}}
  archetypes: {guard: {skills: [swing]}}
level: {grid: ["......#......", "......#......", "......#......"]}
entities: {guard: {archetype: guard, position: [0.5, 0, 1.5]}}
steps:
  - {at: 1, events: [{sound: {position: [11.5, 0, 1.5], name: gunshot}}], expect: {guard: {mode: investigate}}}
  - {at: 15, expect: {guard: {mode: life, near: {position: [0.5, 0, 1.5], within: 1.5}}}}
