name: a hostile is noticed within the radius in any direction, unless stealthed
pack:
  skills: {swing: {range: 2, cooldown: 1}}
  archetypes: {ogre: {skills: [swing]}}
entities:
  ogre: {archetype: ogre}
  behind: {position: [-9.9, 0, 0]}
  beyond: {position: [10.1, 0, 0]}
  rogue: {position: [1, 0, 0], statuses: [stealthed]}
  fence: {kind: wall, position: [0, 0, 3]}
steps:
  - {at: 1, expect: {ogre: {mode: combat, target: behind, table: [behind], threat: {behind: 0}}}}
---
name: level geometry hides a hostile
pack:
  skills: {swing: {range: 2, cooldown: 1}}
  archetypes: {ogre: {skills: [swing]}}
level: {grid: [".......", "...#...", "...#...", "...#...", "......."]}
entities:
  ogre: {archetype: ogre, position: [1.5, 0, 2.5]}
  hero: {position: [5.5, 0, 2.5]}
steps:
  - {at: 1, expect: {ogre: {table: []}}}
  - at: 2
    set: {hero: {position: [2.5, 0, 0.5]}}
    expect: {ogre: {target: hero}}
---
name: a target is tracked to 20% beyond the radius, then scored where it was, then forgotten
pack:
  skills: {swing: {range: 2, cooldown: 1}}
  archetypes: {ogre: {skills: [swing]}}
entities:
  ogre: {archetype: ogre}
  hero: {position: [5, 0, 0]}
steps:
  - at: 1
    set: {hero: {position: [11.9, 0, 0]}}
    expect: {ogre: {final_threat: {hero: 3.6807}}}
  - at: 2
    set: {hero: {position: [50, 0, 0]}}
    expect: {ogre: {final_threat: {hero: 3.6807}}}
  - {at: 11.8, expect: {ogre: {target: hero}}}
  - {at: 12, expect: {ogre: {mode: life, table: []}}}
---
name: an agent searches where it lost its target, and does not swing at the air
play: true
pack:
  skills: {swing: {range: 2, cooldown: 1}}
  archetypes: {ogre: {skills: [swing]}}
entities:
  ogre: {archetype: ogre}
  hero: {position: [9, 0, 0]}
steps:
  - {at: 0.2, set: {hero: {position: [0, 0, 80]}}}
  - at: 6
    expect: {ogre: {near: {position: [9, 0, 0], within: 1.5}}}
    commands: [{use_skill: {}, count: 0}]
---
name: agents of different factions fight, unless friendly or neutral
pack:
  skills: {swing: {range: 2, cooldown: 1}}
  factions: {wolves: {friendly: [druids], neutral: [bears]}}
  archetypes: {beast: {skills: [swing]}}
entities:
  wolf: {archetype: beast, faction: wolves}
  mate: {archetype: beast, faction: wolves, position: [-9, 0, 0]}
  druid: {faction: druids, position: [0, 0, -9]}
  bear: {archetype: beast, faction: bears, position: [0, 0, 9]}
  boar: {archetype: beast, faction: boars, position: [9, 0, 0]}
steps:
  - {at: 1, expect: {wolf: {table: [boar]}, boar: {target: wolf}, bear: {mode: life}}}
  - at: 2
    events:
      - damage: {source: druid, target: wolf, amount: 900}
      - damage: {source: wolf, target: wolf, amount: 900}
      - damage: {source: bear, target: wolf, amount: 50}
    expect: {wolf: {table: [bear, boar], target: bear}}
---
name: the engine changes a relation between factions, and towards one entity
pack:
  skills: {swing: {range: 2, cooldown: 1}}
  factions: {guards: {friendly: [heroes]}}
  archetypes: {guard: {faction: guards, skills: [swing]}}
entities:
  guard: {archetype: guard}
  thief: {position: [5, 0, 0]}
  knight: {position: [1, 0, 0]}
steps:
  - {at: 1, expect: {guard: {table: []}}}
  - at: 2
    events: [{set_relation: {faction: guards, entity: thief, relation: hostile}}]
    expect: {guard: {table: [thief]}}
  - at: 3
    events: [{set_relation: {faction: heroes, other_faction: guards, relation: hostile}}]
    expect: {guard: {table: [thief, knight]}}
  - at: 4
    events: [{set_relation: {faction: guards, other_faction: heroes}}]
    expect: {guard: {table: [thief]}}
  - at: 5
    events: [{set_relation: {faction: guards, entity: thief}}]
    expect: {guard: {mode: life, table: []}}
---
name: a passive agent starts no fight, but goes on sensing its attacker
pack:
  skills: {swing: {range: 2, cooldown: 1}}
  archetypes: {cow: {aggression: passive, skills: [swing]}}
entities:
  cow: {archetype: cow}
  hero: {position: [1, 0, 0]}
  bystander: {position: [2, 0, 0]}
steps:
  - {at: 1, expect: {cow: {mode: life}}}
  - {at: 2, events: [{damage: {source: hero, target: cow, amount: 1}}]}
  - {at: 30, expect: {cow: {mode: combat, table: [hero]}}}
---
name: when its victim dies an active agent turns to the next hostile without leaving combat
pack:
  skills: {swing: {range: 2, cooldown: 1}}
  archetypes: {ogre: {skills: [swing]}}
entities:
  ogre: {archetype: ogre}
  victim: {position: [1, 0, 0]}
steps:
  - {at: 1, expect: {ogre: {target: victim}}}
  - at: 2
    set: {victim: {hp: 0}}
    add: {next: {position: [6, 0, 0]}}
    expect: {ogre: {target: next, table: [next]}}
    decisions: [{mode: life, count: 0}]
---
name: a marcher keeps a target that slips out of sight for a moment
pack:
  skills: {shoot: {range: 10}}
  archetypes:
    archer: {skills: [shoot], goal: nexus}
level:
  grid:
    - "............"
    - "............"
    - "...##......."
    - "...##......."
entities:
  archer: {archetype: archer, position: [0.5, 0, 0.5]}
  core: {kind: nexus, position: [11.5, 0, 0.5]}
  hero: {position: [5.5, 0, 0.5]}
steps:
  - at: 1
    events: [{damage: {source: hero, target: archer, amount: 100}}]
    expect: {archer: {target: hero}}
  - at: 2
    set: {hero: {position: [5.5, 0, 3.5]}}
  - at: 2.5
    expect: {archer: {target: hero}}
  - at: 4
    expect: {archer: {target: core}}
