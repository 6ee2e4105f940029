name: an adjustment scales and then adds, and never goes below nothing
pack:
  skills: {swing: {}}
  archetypes: {ogre: {skills: [swing], threat: {decay: 0}}}
entities:
  ogre: {archetype: ogre}
  rogue: {position: [1, 0, 0]}
steps:
  - {at: 1, events: [{damage: {source: rogue, target: ogre, amount: 100}}]}
  - at: 2
    events: [{adjust_threat: {source: rogue, target: ogre, scale: 0.5, add: 10}}]
    expect: {ogre: {threat: {rogue: 60}}}
  - at: 3
    events: [{adjust_threat: {source: rogue, target: ogre, add: -500}}]
    expect: {ogre: {target: rogue, threat: {rogue: 0}}}
  - at: 4
    events: [{damage: {source: rogue, target: ogre, amount: 25}}]
    expect: {ogre: {threat: {rogue: 25}}}
---
name: an adjustment with no target changes every table that lists the source, and no other
pack:
  skills: {swing: {}}
  archetypes: {ogre: {aggression: passive, skills: [swing], threat: {decay: 0}}}
entities:
  left: {archetype: ogre}
  right: {archetype: ogre}
  idler: {archetype: ogre}
  rogue: {position: [1, 0, 0]}
steps:
  - at: 1
    events:
      - damage: {source: rogue, target: left, amount: 100}
      - damage: {source: rogue, target: right, amount: 40}
  - at: 2
    events: [{adjust_threat: {source: rogue, scale: 0, add: 5}}]
    expect: {left: {threat: {rogue: 5}}, right: {threat: {rogue: 5}}, idler: {table: []}}
---
name: a fade gives the target to another, and is undone exactly though more threat was earned
pack:
  skills: {swing: {}}
  archetypes: {ogre: {skills: [swing], threat: {decay: 0}}}
entities:
  ogre: {archetype: ogre}
  tank: {position: [1, 0, 0]}
  priest: {position: [2, 0, 0]}
steps:
  - at: 1
    events:
      - damage: {source: tank, target: ogre, amount: 100}
      - damage: {source: priest, target: ogre, amount: 300}
  - at: 2
    events: [{adjust_threat: {source: priest, add: -1000, duration: 4}}]
    expect: {ogre: {target: tank, threat: {priest: 0}}}
  - {at: 3, events: [{damage: {source: priest, target: ogre, amount: 50}}]}
  - {at: 5.9, expect: {ogre: {target: tank}}}
  - {at: 6, expect: {ogre: {target: priest, threat: {priest: 350}}}}
---
name: timed adjustments that overlap are each undone, in any order
pack:
  skills: {swing: {}}
  archetypes: {ogre: {skills: [swing], threat: {decay: 0}}}
entities:
  ogre: {archetype: ogre}
  rogue: {position: [1, 0, 0]}
steps:
  - {at: 1, events: [{damage: {source: rogue, target: ogre, amount: 200}}]}
  - at: 2
    events: [{adjust_threat: {source: rogue, scale: 0.25, duration: 3}}]
    expect: {ogre: {threat: {rogue: 50}}}
  - at: 3
    events: [{adjust_threat: {source: rogue, add: 30, duration: 5}}]
    expect: {ogre: {threat: {rogue: 80}}}
  - {at: 5, expect: {ogre: {threat: {rogue: 230}}}}
  - {at: 8, expect: {ogre: {threat: {rogue: 200}}}}
---
name: a fade that ends after a wipe gives nothing back
pack:
  skills: {swing: {}}
  archetypes: {ogre: {skills: [swing], threat: {decay: 0}}}
entities:
  ogre: {archetype: ogre}
  rogue: {position: [1, 0, 0]}
steps:
  - {at: 1, events: [{damage: {source: rogue, target: ogre, amount: 200}}]}
  - {at: 2, events: [{adjust_threat: {source: rogue, add: -150, duration: 3}}]}
  - {at: 3, events: [{wipe_threat: {entity: ogre}}]}
  - {at: 6, expect: {ogre: {target: rogue, threat: {rogue: 0}}}}
---
name: a redirect moves a share of threat after the source's modifiers, until it runs out
pack:
  skills: {swing: {}}
  archetypes: {ogre: {aggression: passive, skills: [swing], threat: {decay: 0}}}
entities:
  ogre: {archetype: ogre}
  tank: {position: [1, 0, 0], threat_modifiers: {damage: 5}}
  hunter: {position: [8, 0, 0], threat_modifiers: {damage: 2}}
steps:
  - at: 1
    events:
      - redirect: {source: hunter, to: tank, share: 0.75, duration: 2}
      - damage: {source: hunter, target: ogre, amount: 100}
    expect: {ogre: {target: tank, threat: {tank: 150, hunter: 50}}}
  - at: 3
    events: [{damage: {source: hunter, target: ogre, amount: 10}}]
    expect: {ogre: {threat: {tank: 150, hunter: 70}}}
---
name: redirects are never chained
pack:
  skills: {swing: {}}
  archetypes: {ogre: {aggression: passive, skills: [swing], threat: {decay: 0}}}
entities:
  ogre: {archetype: ogre}
  hunter: {position: [8, 0, 0]}
  rogue: {position: [2, 0, 0]}
  tank: {position: [1, 0, 0]}
steps:
  - at: 1
    events:
      - redirect: {source: hunter, to: rogue, share: 1, duration: 9}
      - redirect: {source: rogue, to: tank, share: 1, duration: 9}
      - damage: {source: hunter, target: ogre, amount: 100}
    expect: {ogre: {threat: {hunter: 0, rogue: 100, tank: 0}}}
---
name: a second redirect gets only what the first has left
pack:
  skills: {swing: {}}
  archetypes: {ogre: {aggression: passive, skills: [swing], threat: {decay: 0}}}
entities:
  ogre: {archetype: ogre}
  hunter: {position: [8, 0, 0]}
  left: {position: [1, 0, 1]}
  right: {position: [1, 0, -1]}
steps:
  - at: 1
    events:
      - redirect: {source: hunter, to: left, share: 0.8, duration: 9}
      - redirect: {source: hunter, to: right, share: 0.8, duration: 9}
      - damage: {source: hunter, target: ogre, amount: 100}
    expect: {ogre: {threat: {hunter: 0, left: 80, right: 20}}}
---
name: a redirect covers heals, is replaced by a later one, and ends on request
pack:
  skills: {swing: {}}
  archetypes: {ogre: {skills: [swing], threat: {decay: 0}}}
entities:
  ogre: {archetype: ogre}
  tank: {position: [1, 0, 0]}
  priest: {position: [8, 0, 0]}
steps:
  - at: 1
    events:
      - redirect: {source: priest, to: tank, share: 0.9, duration: 9}
      - redirect: {source: priest, to: tank, share: 0.2, duration: 9}
      - heal: {source: priest, target: tank, amount: 200}
    expect: {ogre: {threat: {tank: 20, priest: 80}}}
  - at: 2
    events:
      - redirect: {source: priest, to: tank}
      - heal: {source: priest, target: tank, amount: 200}
    expect: {ogre: {threat: {tank: 20, priest: 180}}}
---
name: threat redirected to the dead stays with its source
pack:
  skills: {swing: {}}
  archetypes: {ogre: {aggression: passive, skills: [swing]}}
entities:
  ogre: {archetype: ogre}
  tank: {position: [1, 0, 0]}
  hunter: {position: [8, 0, 0]}
steps:
  - {at: 1, events: [{redirect: {source: hunter, to: tank, share: 1, duration: 9}}]}
  - {at: 2, set: {tank: {hp: 0}}}
  - at: 3
    events: [{damage: {source: hunter, target: ogre, amount: 100}}]
    expect: {ogre: {table: [hunter], threat: {hunter: 100}}}
---
name: a fixation outranks a taunt, which holds again once it ends
pack:
  skills: {swing: {}}
  archetypes: {ogre: {skills: [swing]}}
entities:
  ogre: {archetype: ogre}
  tank: {position: [1, 0, 0]}
  mage: {position: [8, 0, 0]}
steps:
  - {at: 1, events: [{fixate: {entity: ogre, target: mage, duration: 2}}], expect: {ogre: {target: mage}}}
  - {at: 2, events: [{taunt: {source: tank, target: ogre}}], expect: {ogre: {target: mage}}}
  - {at: 2.9, expect: {ogre: {target: mage}}}
  - {at: 3, expect: {ogre: {target: tank}}}
---
name: a fixation ends on request, and when its target dies
pack:
  skills: {swing: {}}
  archetypes: {ogre: {skills: [swing]}}
entities:
  ogre: {archetype: ogre}
  tank: {position: [1, 0, 0]}
  mage: {position: [8, 0, 0]}
steps:
  - at: 1
    events:
      - damage: {source: tank, target: ogre, amount: 500}
      - fixate: {entity: ogre, target: mage, duration: 60}
    expect: {ogre: {target: mage}}
  - {at: 2, events: [{fixate: {entity: ogre, target: mage}}], expect: {ogre: {target: tank}}}
  - {at: 3, events: [{fixate: {entity: ogre, target: mage, duration: 60}}]}
  - {at: 4, set: {mage: {hp: 0}}, expect: {ogre: {target: tank}}}
---
name: a wipe zeroes all but the goal and keeps everybody listed
pack:
  skills: {swing: {}}
  archetypes: {brute: {skills: [swing], goal: nexus, threat: {goal: 1}}}
entities:
  brute: {archetype: brute}
  core: {kind: nexus, position: [100, 0, 0]}
  tank: {kind: tank_tower, position: [1, 0, 0]}
steps:
  - at: 1
    events:
      - damage: {source: tank, target: brute, amount: 500}
      - taunt: {source: tank, target: brute, duration: 0.5}
  - at: 2
    events: [{wipe_threat: {entity: brute}}]
    expect: {brute: {mode: combat, table: [core, tank], threat: {core: 1, tank: 0}}}
---
name: clearing a table ends the fight
pack:
  skills: {swing: {}}
  archetypes: {ogre: {aggression: passive, skills: [swing]}}
entities:
  ogre: {archetype: ogre}
  hero: {position: [6, 0, 0]}
steps:
  - {at: 1, events: [{damage: {source: hero, target: ogre, amount: 50}}]}
  - {at: 2, set: {ogre: {position: [5, 0, 0]}}}
  - at: 3
    events: [{clear_threat: {entity: ogre}}]
    expect: {ogre: {mode: return, target: none, table: []}}
---
name: the engine has an agent engage one target, everybody in a radius, or everybody in a region
pack:
  regions: {lair: {from: [10, 0, -5], to: [40, 0, 5]}}
  skills: {swing: {}}
  archetypes: {ogre: {aggression: passive, skills: [swing]}}
entities:
  one: {archetype: ogre}
  round: {archetype: ogre}
  boxed: {archetype: ogre}
  near: {position: [5, 0, 0]}
  middle: {position: [15, 0, 0]}
  far: {position: [35, 0, 0]}
steps:
  - at: 1
    events:
      - engage: {entity: one, target: far}
      - engage: {entity: round, radius: 20}
      - engage: {entity: boxed, region: lair}
    expect:
      one: {mode: combat, table: [far], threat: {far: 0}}
      round: {mode: combat, table: [near, middle]}
      boxed: {mode: combat, table: [middle, far]}
