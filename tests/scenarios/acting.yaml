name: the first attack waits for the reaction time, after every change of target
pack:
  skills: {jab: {range: 2, cooldown: 0.1}}
  archetypes: {ogre: {skills: [jab], reaction: [0.55, 0.75]}}
entities:
  ogre: {archetype: ogre}
  first: {position: [1, 0, 0]}
  second: {position: [2, 0, 0]}
steps:
  - {at: 0.5, commands: [{use_skill: {}, count: 0}]}
  - {at: 0.8, commands: [{use_skill: {target: first}}]}
  - {at: 1, events: [{damage: {source: second, target: ogre, amount: 99}}]}
  - {at: 1.5, commands: [{use_skill: {}, count: 0}]}
  - {at: 1.8, commands: [{use_skill: {target: second}}]}
---
name: a windup is telegraphed, and nothing else starts until the recovery is over
pack:
  skills:
    beam: {range: 20, cooldown: 30, windup: 1, channel: 2, recovery: 1, cue: glow, bark: burn, rank: 1}
    jab: {range: 2}
  archetypes: {mage: {reaction: 0, skills: [beam, jab]}}
entities:
  mage: {archetype: mage}
  hero: {position: [2, 0, 0]}
steps:
  - at: 0
    commands: [{telegraph: {skill: beam, duration: 1, cue: glow, bark: burn, aim: [2, 0, 0]}}]
  - {at: 0.9, commands: [{use_skill: {}, count: 0}]}
  - {at: 1, commands: [{use_skill: {skill: beam, channel: 2}, count: 1}]}
  - {at: 3.9, commands: [{use_skill: {}, count: 0}]}
  - {at: 4, commands: [{use_skill: {skill: jab}, count: 1}]}
---
name: an agent stands through a windup unless the skill allows moving
pack:
  skills:
    heavy: {range: 20, windup: 2, cooldown: 9}
    light: {extends: heavy, while_moving: true}
    jab: {range: 2}
  archetypes:
    planted: {reaction: 0, skills: [heavy, jab]}
    nimble: {reaction: 0, skills: [light, jab]}
entities:
  planted: {archetype: planted}
  nimble: {archetype: nimble}
  hero: {position: [8, 0, 0]}
steps:
  - {at: 1.9, commands: [{move: {entity: planted}, count: 0}, {move: {entity: nimble}, count: 1}]}
  - {at: 2, commands: [{move: {entity: planted}, count: 1}]}
---
name: a stun, an interrupt and a lost target each cancel a windup, and none starts the cooldown
pack:
  skills: {smash: {range: 2, windup: 2, cooldown: 100}}
  archetypes: {ogre: {reaction: 0, skills: [smash]}}
entities:
  ogre: {archetype: ogre}
  hero: {position: [1, 0, 0]}
  next: {position: [2, 0, 0]}
steps:
  - {at: 0.5, set: {ogre: {statuses: [silenced]}}, commands: [{cancel: {}, count: 0}]}
  - {at: 1, set: {ogre: {statuses: [stunned]}}, commands: [{cancel: {reason: stunned}, count: 1}]}
  - {at: 3.9, commands: [{telegraph: {}, count: 0}, {use_skill: {}, count: 0}]}
  - {at: 4, set: {ogre: {statuses: []}}, commands: [{telegraph: {}, count: 1}]}
  - at: 5
    events: [{interrupt: {entity: ogre}}]
    commands: [{cancel: {reason: interrupted}, count: 1}, {telegraph: {}, count: 1}]
  - at: 6
    remove: [hero]
    commands: [{cancel: {reason: target_lost}, count: 1}, {telegraph: {target: next}, count: 1}]
  - {at: 8, commands: [{use_skill: {target: next}, count: 1}]}
---
name: a rooted agent stops, and still attacks what is in range
play: true
pack:
  skills: {spit: {range: 9}, bite: {range: 1}}
  archetypes: {snake: {skills: [spit, bite]}}
entities:
  snake: {archetype: snake}
  hero: {position: [9, 0, 0]}
steps:
  - {at: 0.5, set: {snake: {statuses: [rooted]}}, commands: [{stop: {}, count: 1}]}
  - at: 3
    expect: {snake: {near: {position: [2, 0, 0], within: 0.5}}}
    commands: [{move: {}, count: 0}, {use_skill: {skill: spit}, count: 2}]
---
name: a refusal refunds the cooldown, the cost and the charge, and delays the retry
pack:
  skills: {nuke: {range: 9, cooldown: 100, cost: 100, charges: 1}}
  archetypes: {mage: {reaction: 0, skills: [nuke]}}
entities:
  mage: {archetype: mage}
  hero: {position: [5, 0, 0]}
steps:
  - {at: 0, commands: [{use_skill: {}, count: 1}]}
  - {at: 0.3, events: [{result: {entity: mage, command: use_skill, outcome: refused, retry_after: 2}}]}
  - {at: 2.2, commands: [{use_skill: {}, count: 0}]}
  - {at: 2.3, commands: [{use_skill: {}, count: 1}]}
  - {at: 9, commands: [{use_skill: {}, count: 0}]}
---
name: with the engine's timing an agent waits for the animation, the engine's cooldown, or a timeout
pack:
  timing: engine
  skills: {swing: {range: 2, cooldown: 100}}
  archetypes: {ogre: {reaction: 0, skills: [swing]}}
entities:
  ogre: {archetype: ogre}
  hero: {position: [1, 0, 0]}
steps:
  - {at: 1.9, commands: [{use_skill: {}, count: 1}]}
  - at: 2
    events: [{result: {entity: ogre, command: use_skill, outcome: finished}}]
    commands: [{use_skill: {}, count: 1}]
  - at: 3
    events:
      - result: {entity: ogre, command: use_skill, outcome: interrupted}
      - set_cooldown: {entity: ogre, skill: swing, seconds: 1.5}
  - {at: 4.4, commands: [{use_skill: {}, count: 0}]}
  - {at: 4.5, commands: [{use_skill: {}, count: 1}]}
  - {at: 5.5, events: [{result: {entity: ogre, command: use_skill, outcome: started}}]}
  - {at: 10.4, commands: [{use_skill: {}, count: 0}]}
  - {at: 10.5, commands: [{use_skill: {}, count: 1}]}
---
name: a refused swap leaves the old weapon in hand
pack:
  weapons: {axe: {range: 2}, bow: {min_range: 3, range: 20}}
  skills: {chop: {weapon: axe}, shoot: {weapon: bow}}
  archetypes: {raider: {skills: [chop, shoot]}}
entities:
  raider: {archetype: raider}
  hero: {position: [8, 0, 0]}
steps:
  - at: 0.2
    events: [{result: {entity: raider, command: equip, outcome: refused, retry_after: 3}}]
    expect: {raider: {weapon: axe}}
  - {at: 3.1, commands: [{equip: {}, count: 0}, {use_skill: {}, count: 0}]}
  - {at: 3.2, expect: {raider: {weapon: bow}}}
---
name: a target that the engine cannot reach gives way to another
pack:
  skills: {swing: {range: 2, cooldown: 1}}
  archetypes: {ogre: {skills: [swing]}}
entities:
  ogre: {archetype: ogre}
  sniper: {position: [8, 0, 0]}
  cook: {position: [-9, 0, 0]}
steps:
  - at: 1
    events: [{damage: {source: sniper, target: ogre, amount: 500}}]
    commands: [{move: {target: sniper}, count: 1}]
  - {at: 1.1, events: [{result: {entity: ogre, command: move, outcome: unreachable}}]}
  - {at: 2, expect: {ogre: {target: cook}}}
