name: a gain is scaled by the source's modifier and the agent's weight
pack:
  skills: {swing: {range: 2}, sunder: {threat: 40}}
  archetypes:
    ogre: {aggression: passive, skills: [swing], threat: {decay: 0, weights: {damage: 0.5, ability: 3}}}
entities:
  ogre: {archetype: ogre}
  tank: {position: [1, 0, 0], threat_modifiers: {damage: 4}}
steps:
  - at: 1
    events: [{damage: {source: tank, target: ogre, amount: 10}}]
    expect: {ogre: {threat: {tank: 20}}}
  - at: 2
    events: [{ability: {source: tank, target: ogre, skill: sunder}}]
    expect: {ogre: {threat: {tank: 140}}}
---
name: decay is shared over the parts in proportion to their size
pack:
  skills: {swing: {range: 2, cooldown: 1}}
  archetypes: {ogre: {aggression: passive, skills: [swing], threat: {decay: 10}}}
entities:
  ogre: {archetype: ogre}
  druid: {position: [1, 0, 0]}
  tank: {position: [2, 0, 0]}
steps:
  - at: 1
    events:
      - damage: {source: tank, target: ogre, amount: 1}
      - damage: {source: druid, target: ogre, amount: 75}
      - heal: {source: druid, target: tank, amount: 50}
  # Stealth clears the damage part, and so shows what is left of the 25 from healing.
  - at: 5
    set: {druid: {statuses: [stealthed]}}
    expect: {ogre: {threat: {druid: 15}, target: tank}}
---
name: packs add kinds, archetypes override priorities, and priority 0 ignores even a taunt
pack:
  skills: {swing: {range: 2, cooldown: 1}}
  kinds: {totem: 7}
  archetypes:
    ogre: {skills: [swing], threat: {distance_k: 0, decay: 0, priorities: {player: 0}}}
entities:
  ogre: {archetype: ogre}
  totem: {kind: totem, position: [5, 0, 0]}
  hero: {position: [1, 0, 0]}
  core: {kind: nexus, position: [40, 0, 0]}
steps:
  - at: 1
    events:
      - damage: {source: totem, target: ogre, amount: 3}
      - damage: {source: core, target: ogre, amount: 900}
      - taunt: {source: hero, target: ogre}
    expect: {ogre: {target: totem, final_threat: {totem: 21, hero: 0}, threat: {core: 0}}}
---
name: exactly 130% is not enough, and equal scores go to the nearer and then the lower id
pack:
  skills: {swing: {range: 2, cooldown: 1}}
  archetypes: {ogre: {aggression: passive, skills: [swing], threat: {distance_k: 0, decay: 0}}}
entities:
  ogre: {archetype: ogre}
  far: {position: [8, 0, 0]}
  left: {position: [0, 0, 1]}
  right: {position: [0, 0, -1]}
steps:
  - at: 1
    events:
      - damage: {source: right, target: ogre, amount: 100}
      - damage: {source: far, target: ogre, amount: 100}
      - damage: {source: left, target: ogre, amount: 100}
    expect: {ogre: {target: left}}
  - at: 3
    events:
      - damage: {source: far, target: ogre, amount: 30}
      - damage: {source: right, target: ogre, amount: 10}
    expect: {ogre: {target: left}}
  # The best challenger fails its own bar, so the best that passes wins.
  - at: 4
    events: [{damage: {source: right, target: ogre, amount: 1}}]
    expect: {ogre: {target: right}}
---
name: a target held out of reach for a second can be taken with any lead
pack:
  skills: {swing: {range: 2, cooldown: 1}}
  archetypes: {ogre: {aggression: passive, skills: [swing], threat: {distance_k: 0, decay: 0}}}
entities:
  ogre: {archetype: ogre}
  archer: {position: [8, 0, 0]}
  knight: {position: [1, 0, 0]}
steps:
  - {at: 1, events: [{damage: {source: archer, target: ogre, amount: 100}}]}
  - {at: 1.1, events: [{damage: {source: knight, target: ogre, amount: 101}}]}
  - {at: 1.9, expect: {ogre: {target: archer}}}
  - {at: 2, expect: {ogre: {target: knight}}}
---
name: the latest taunt wins, an earlier one resumes, and repeats do not snowball
pack:
  skills: {swing: {range: 2, cooldown: 1}}
  archetypes: {ogre: {aggression: passive, skills: [swing], threat: {distance_k: 0, decay: 0}}}
entities:
  ogre: {archetype: ogre}
  mage: {position: [2, 0, 0]}
  first: {position: [1, 0, 0]}
  second: {position: [1, 0, 1]}
steps:
  - at: 1
    events:
      - damage: {source: mage, target: ogre, amount: 1000}
      - taunt: {source: first, target: ogre, duration: 6}
      - taunt: {source: first, target: ogre, duration: 1}
  - at: 2
    events: [{taunt: {source: second, target: ogre, duration: 1}}]
    expect: {ogre: {target: second, threat: {first: 1100, second: 1100}}}
  - {at: 3, expect: {ogre: {target: first}}}
  - {at: 6.9, expect: {ogre: {target: first}}}
  - {at: 9, expect: {ogre: {target: mage, threat: {first: 0}}}}
---
name: with taunt_keeps the tank keeps the target after the taunt
pack:
  skills: {swing: {range: 2, cooldown: 1}}
  archetypes:
    ogre: {aggression: passive, skills: [swing], threat: {distance_k: 0, decay: 0, taunt_keeps: true}}
entities:
  ogre: {archetype: ogre}
  tank: {position: [1, 0, 0]}
  mage: {position: [8, 0, 0]}
steps:
  - at: 1
    events:
      - damage: {source: tank, target: ogre, amount: 100}
      - damage: {source: mage, target: ogre, amount: 1000}
  - {at: 2, events: [{taunt: {source: tank, target: ogre}}]}
  - {at: 9, expect: {ogre: {target: tank, threat: {tank: 1000, mage: 1000}}}}
---
name: a taunt holds on an invulnerable taunter, and not on a stealthed one
pack:
  skills: {swing: {range: 2, cooldown: 1}}
  statuses: {bubble: invulnerable}
  archetypes: {ogre: {skills: [swing], threat: {distance_k: 0}}}
entities:
  ogre: {archetype: ogre}
  paladin: {position: [1, 0, 0], statuses: [bubble]}
  mage: {position: [8, 0, 0]}
steps:
  - {at: 0.5, expect: {ogre: {target: mage}}}
  - at: 1
    events: [{taunt: {source: paladin, target: ogre, duration: 10}}]
    expect: {ogre: {target: paladin}}
  - at: 2
    set: {paladin: {statuses: [stealthed]}}
    expect: {ogre: {target: mage}}
---
name: bosses ignore all taunts, area taunts, or taunters low on the table
pack:
  skills: {swing: {range: 2, cooldown: 1}}
  archetypes:
    deaf: {aggression: passive, skills: [swing], threat: {taunt_immunity: all}}
    picky: {extends: deaf, threat: {taunt_immunity: area}}
    proud: {extends: deaf, threat: {taunt_immunity: none, taunt_top: 2}}
entities:
  deaf: {archetype: deaf}
  picky: {archetype: picky}
  proud: {archetype: proud}
  mage: {position: [2, 0, 0]}
  rogue: {position: [2, 0, 0]}
  tank: {position: [2, 0, 0]}
steps:
  - at: 1
    events:
      - damage: {source: mage, target: deaf, amount: 500}
      - damage: {source: mage, target: picky, amount: 500}
      - damage: {source: mage, target: proud, amount: 500}
      - damage: {source: rogue, target: proud, amount: 100}
      - taunt: {source: tank, target: deaf}
      - taunt: {source: tank, target: picky, area: true}
      - taunt: {source: tank, target: proud}
    expect: {deaf: {target: mage}, picky: {target: mage}, proud: {target: mage}}
  - at: 2
    events: [{taunt: {source: tank, target: picky}}, {taunt: {source: rogue, target: proud}}]
    expect: {picky: {target: tank}, proud: {target: rogue}}
---
name: split healing is shared, and a stunned agent lists the healer but takes no share
pack:
  skills: {swing: {range: 2, cooldown: 1}}
  archetypes: {ogre: {aggression: passive, skills: [swing], threat: {decay: 0, heal_split: true}}}
entities:
  left: {archetype: ogre}
  right: {archetype: ogre}
  dazed: {archetype: ogre, statuses: [stunned]}
  tank: {position: [1, 0, 0]}
  priest: {position: [40, 0, 0]}
steps:
  - at: 1
    events:
      - heal: {source: priest, target: tank, amount: 999}
      - damage: {source: tank, target: left, amount: 1}
      - damage: {source: tank, target: right, amount: 1}
      - damage: {source: tank, target: dazed, amount: 1}
      - heal: {source: priest, target: tank, amount: 400}
    expect:
      left: {threat: {priest: 100}}
      right: {threat: {priest: 100}}
      dazed: {table: [tank, priest], threat: {priest: 0}}
---
name: a healer counts when sensed though the healed is not listed, and overhealing never does
pack:
  skills: {swing: {range: 2, cooldown: 1}}
  archetypes: {ogre: {aggression: passive, skills: [swing], threat: {decay: 0}}}
entities:
  ogre: {archetype: ogre}
  tank: {position: [1, 0, 0]}
  stranger: {position: [50, 0, 0]}
  near: {position: [8, 0, 0]}
  far: {position: [30, 0, 0]}
  wasteful: {position: [3, 0, 0]}
steps:
  - {at: 1, events: [{damage: {source: tank, target: ogre, amount: 1}}]}
  - at: 2
    events:
      - heal: {source: near, target: stranger, amount: 60}
      - heal: {source: far, target: stranger, amount: 60}
      - heal: {source: wasteful, target: tank, amount: 60, overheal: 60}
    expect: {ogre: {table: [tank, near], threat: {near: 30}}}
---
name: a tower doing ten damage a second distracts a marcher, which then marches on
play: true
pack:
  skills: {swing: {range: 2, cooldown: 1}}
  archetypes: {brute: {skills: [swing], goal: nexus, speed: 1}}
entities:
  brute: {archetype: brute}
  tower: {kind: tower, position: [3, 0, 4]}
  far_core: {kind: nexus, position: [-200, 0, 0]}
  core: {kind: nexus, position: [103, 0, 0]}
steps:
  - {at: 0, expect: {brute: {mode: life, target: core, threat: {core: 5}}}}
  - at: 1
    events: [{damage: {source: tower, target: brute, amount: 10}}]
    expect: {brute: {mode: life, target: core, threat: {tower: 10}}}
  - at: 2
    events: [{damage: {source: tower, target: brute, amount: 10}}]
    expect: {brute: {mode: combat, target: tower}}
  - at: 3
    remove: [tower]
    expect: {brute: {mode: life, target: core, table: [core]}}
    commands: [{move: {way: march, target: core}}]
  - at: 4
    set: {core: {hp: 0}}
    expect: {brute: {target: far_core}}
---
name: a threat setting may be an expression, and follows the agent's state
pack:
  skills: {swing: {range: 2, cooldown: 1}}
  archetypes:
    ogre: {aggression: passive, skills: [swing], threat: {decay: "if(self.hp_pct < 0.5, 10, 0)"}}
entities:
  ogre: {archetype: ogre}
  hero: {position: [1, 0, 0]}
steps:
  - {at: 1, events: [{damage: {source: hero, target: ogre, amount: 100}}]}
  - {at: 3, expect: {ogre: {threat: {hero: 100}}}}
  - {at: 3.1, set: {ogre: {hp: 40}}}
  - {at: 5, expect: {ogre: {threat: {hero: 80}}}}
