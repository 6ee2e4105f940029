name: threat is not decayed in the frame that adds it, and a killing blow counts
pack:
  skills: {swing: {range: 2, cooldown: 1}}
  archetypes: {ogre: {aggression: passive, skills: [swing], threat: {decay: 50}}}
entities:
  ogre: {archetype: ogre}
  hero: {position: [1, 0, 0]}
  priest: {position: [30, 0, 0]}
steps:
  - at: 1
    events: [{damage: {source: hero, target: ogre, amount: 20}}]
    expect: {ogre: {threat: {hero: 20}}}
  - at: 1.1
    remove: [hero]
    events: [{heal: {source: priest, target: hero, amount: 100}}]
    expect: {ogre: {table: [priest], threat: {priest: 50}, target: priest}}
---
name: a slow thinker still thinks in its first frame, and when an event touches it
pack:
  skills: {swing: {range: 2, cooldown: 1}}
  archetypes: {sloth: {think: 1000, reaction: 0, skills: [swing], threat: {distance_k: 0}}}
entities:
  sloth: {archetype: sloth}
  first: {position: [1, 0, 0]}
steps:
  - at: 0
    expect: {sloth: {target: first}}
  - at: 0.2
    add: {second: {position: [2, 0, 0]}}
  - at: 0.5
    expect: {sloth: {table: [first]}}
  - at: 0.6
    events: [{damage: {source: second, target: sloth, amount: 50}}]
    expect: {sloth: {target: second}}
---
name: a slow thinker thinks when a timer ends and when its target's statuses change
pack:
  skills: {swing: {range: 2, cooldown: 1}}
  archetypes: {sloth: {think: 1000, skills: [swing]}}
entities:
  sloth: {archetype: sloth}
  rogue: {position: [1, 0, 0]}
  tank: {position: [9, 0, 0]}
steps:
  - at: 2.5
    commands: [{use_skill: {entity: sloth, target: rogue}, count: 3}]
  - at: 2.7
    set: {rogue: {statuses: [stealthed]}}
    expect: {sloth: {target: tank}}
---
name: an idle agent far from everyone wakes when a hostile comes
pack:
  skills: {swing: {range: 2, cooldown: 1}}
  archetypes: {ogre: {skills: [swing]}}
entities:
  ogre: {archetype: ogre, position: [15, 0, 15]}
  hero: {position: [500, 0, 0]}
steps:
  - at: 1
    set: {hero: {position: [31, 0, 31]}}
  - at: 2
    expect: {ogre: {mode: life}}
  - at: 3
    set: {hero: {position: [20, 0, 20]}}
    expect: {ogre: {mode: combat, target: hero}}
---
name: attacks keep their pace at 10 frames a second
tick: 0.1
pack:
  skills: {jab: {range: 2, cooldown: 0.37, windup: 0.26}}
  archetypes: {boxer: {skills: [jab]}}
entities:
  boxer: {archetype: boxer}
  hero: {position: [1, 0, 0]}
steps:
  # The first lands at 0.35 + 0.26 and the rest 0.63 apart, so the 32nd is at 20.14.
  - at: 20.5
    commands: [{use_skill: {skill: jab}, count: 32}]
---
name: attacks keep their pace at 60 frames a second
tick: 0.016667
pack:
  skills: {jab: {range: 2, cooldown: 0.37, windup: 0.26}}
  archetypes: {boxer: {skills: [jab]}}
entities:
  boxer: {archetype: boxer}
  hero: {position: [1, 0, 0]}
steps:
  # The first lands at 0.35 + 0.26 and the rest 0.63 apart, so the 32nd is at 20.14.
  - at: 20.5
    commands: [{use_skill: {skill: jab}, count: 32}]
---
name: a long gap releases no flood of attacks
pack:
  skills: {swing: {range: 2, cooldown: 1}}
  archetypes: {ogre: {skills: [swing]}}
entities:
  ogre: {archetype: ogre}
  hero: {position: [1, 0, 0]}
steps:
  - at: 0.5
    commands: [{use_skill: {}, count: 1}]
  - {at: 60, skip: true, commands: [{use_skill: {}, count: 1}]}
  - {at: 60.9, commands: [{use_skill: {}, count: 0}]}
  - {at: 61, commands: [{use_skill: {}, count: 1}]}
---
name: an id removed and added within one frame is a new entity
pack:
  skills: {nuke: {range: 5, cooldown: 100}}
  archetypes: {ogre: {aggression: passive, reaction: 0, skills: [nuke]}}
entities:
  ogre: {archetype: ogre}
  hero: {position: [1, 0, 0]}
steps:
  - at: 1
    events: [{damage: {source: hero, target: ogre, amount: 500}}]
    commands: [{use_skill: {skill: nuke}, count: 1}]
  - at: 2
    remove: [hero]
    add: {hero: {position: [1, 0, 0]}}
    expect: {ogre: {mode: life, table: []}}
  - at: 3
    remove: [ogre]
    add: {ogre: {archetype: ogre}}
    events: [{damage: {source: hero, target: ogre, amount: 7}}]
    expect: {ogre: {threat: {hero: 7}}}
    commands: [{use_skill: {skill: nuke}, count: 1}]
---
name: each change of mode is reported once, through death and revival
pack:
  skills: {bolt: {range: 20, windup: 5}}
  archetypes: {mage: {aggression: passive, skills: [bolt]}}
entities:
  mage: {archetype: mage}
  hero: {position: [5, 0, 0]}
steps:
  - {at: 1, decisions: [{entity: mage, count: 1}, {mode: life, count: 1}]}
  - at: 1.1
    events: [{damage: {source: hero, target: mage, amount: 5}}]
    decisions: [{entity: mage, count: 1}, {mode: combat, target: hero, tactic: fight}]
  - {at: 2, decisions: [{entity: mage, count: 0}]}
  - at: 3
    events: [{death: {entity: mage}}]
    expect: {mage: {mode: dead, target: none, table: []}}
    commands: [{cancel: {skill: bolt, reason: died}, count: 1}]
  - at: 9
    events: [{damage: {source: hero, target: mage, amount: 5}}]
    decisions: [{entity: mage, count: 0}]
    commands: [{use_skill: {}, count: 0}]
  - at: 10
    set: {mage: {hp: 50}}
    expect: {mage: {mode: life, table: []}}
