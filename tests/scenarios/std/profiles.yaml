name: a sieger ignores players and towers, breaks the wall in its way and reaches the nexus
play: true
pack:
  archetypes: {ram: {extends: [std.melee, std.sieger], stats: {ap: 50}}}
level: {grid: ["........................", "........................", "........................", "........................", "........................"]}
entities:
  ram: {archetype: ram, position: [1.5, 0, 2.5]}
  nexus: {kind: nexus, position: [22, 0, 2.5], hp: 5000}
  gate: {kind: wall, position: [12, 0, 2.5], obstacle: {box: [1, 3, 6]}}
  tower: {kind: tower, position: [5, 0, 0.5]}
  hero: {position: [5, 0, 4.5]}
steps:
  - at: 1
    events:
      - damage: {source: hero, target: ram, amount: 900}
      - damage: {source: tower, target: ram, amount: 900}
      - taunt: {source: hero, target: ram}
    # Three times a blocker's 50, and the goal's 5.
    expect: {ram: {target: gate, threat: {gate: 155}}}
  - at: 12
    expect: {ram: {target: nexus, mode: combat}, hero: {hp: 100}, tower: {hp: 100}}
    commands: [{use_skill: {target: gate}, count: 2}, {use_skill: {target: nexus}}]
---
name: an assassin kills the caster first, and then the lowest HP, whatever the threat and distance
play: true
pack:
  archetypes: {stalker: {extends: [std.warrior, std.assassin], stats: {ap: 100}, senses: {radius: 20}}}
entities:
  stalker: {archetype: stalker}
  tank: {position: [0, 0, 1.5], hp: 900}
  rogue: {position: [-4, 0, 0], hp: 200, max_hp: 200}
  priest: {position: [9, 0, 0], class: priest, hp: 300}
steps:
  - at: 0
    events: [{damage: {source: tank, target: stalker, amount: 500}}]
    expect: {stalker: {target: priest}}
  - at: 8
    expect: {stalker: {target: rogue}, priest: {hp: 0}}
    commands: [{use_skill: {target: tank}, count: 0}]
---
name: an assassin blinks over a wall that others cannot cross
play: true
pack:
  bake: {links: [{kind: blink, from: [3.5, 0, 1.5], to: [5.5, 0, 1.5]}]}
  archetypes:
    grunt: {extends: std.warrior}
    stalker: {extends: [grunt, std.assassin]}
level: {grid: ["....#.....", "....#.....", "....#.....", "....#....."]}
entities:
  stalker: {archetype: stalker, position: [1.5, 0, 1.5]}
  grunt: {archetype: grunt, position: [1.5, 0, 3]}
  hero: {position: [8.5, 0, 1.5]}
steps:
  - at: 0
    events:
      - damage: {source: hero, target: stalker, amount: 5}
      - damage: {source: hero, target: grunt, amount: 5}
  - at: 4
    commands: [{use_skill: {entity: stalker}}, {use_skill: {entity: grunt}, count: 0}]
---
name: a berserker fixates on a crit for 3 s, and counts that attacker's damage double afterwards
play: true
pack:
  archetypes: {brute: {extends: [std.warrior, std.berserker], threat: {decay: 0}}}
entities:
  brute: {archetype: brute}
  tank: {position: [2, 0, 0]}
  archer: {position: [-6, 0, 0]}
steps:
  - {at: 0, events: [{damage: {source: tank, target: brute, amount: 1000}}]}
  - at: 1
    events: [{damage: {source: archer, target: brute, amount: 10, crit: true}}]
    expect: {brute: {target: archer, threat: {archer: 10}}}
  - at: 3.9
    events: [{damage: {source: archer, target: brute, amount: 10}}]
    expect: {brute: {target: archer, threat: {archer: 30}}}
    commands: [{use_skill: {target: archer}}]
  - {at: 4, expect: {brute: {target: tank}}}
---
name: a disruptor minds abilities over damage, and opens with a taunt and a forced change of target
play: true
pack:
  archetypes: {heckler: {extends: std.disruptor, threat: {decay: 0}}}
entities:
  heckler: {archetype: heckler}
  rogue: {position: [2, 0, 1]}
  bard: {position: [2, 0, -1]}
steps:
  - at: 0
    events:
      - damage: {source: rogue, target: heckler, amount: 100}
      - ability: {source: bard, target: heckler, amount: 30}
    expect: {heckler: {target: bard, threat: {rogue: 50, bard: 90}}}
  - at: 1.6
    commands:
      - {use_skill: {skill: std.provoke, taunt: 3}, count: 1}
      - {use_skill: {skill: std.confuse, retarget: true}, count: 1}
      - {use_skill: {skill: std.strike}, count: 0}
  - {at: 4, commands: [{use_skill: {skill: std.strike}}]}
---
name: an MMO creature counts only earned threat, splits heals, and stays on the tank after a taunt
play: true
pack:
  archetypes: {ogre: {extends: [std.melee, std.mmo]}}
entities:
  ogre: {archetype: ogre}
  twin: {archetype: ogre, position: [0, 0, 2]}
  tank: {position: [2, 0, 1]}
  mage: {position: [25, 0, 0]}
  priest: {position: [-20, 0, 0]}
steps:
  - at: 0
    events:
      - damage: {source: tank, target: ogre, amount: 100}
      - damage: {source: tank, target: twin, amount: 100}
      - damage: {source: mage, target: ogre, amount: 125}
      - taunt: {source: tank, target: ogre}
  - at: 1
    events: [{heal: {source: priest, target: tank, amount: 80}}]
  - at: 8
    expect: {ogre: {target: tank, final_threat: {tank: 125, mage: 125, priest: 20}}}
  - at: 9
    events: [{damage: {source: mage, target: ogre, amount: 40}}] # 132% of the tank's
    expect: {ogre: {target: mage}}
  # On its way to the mage it passes the tank, who is now ahead but not by 10%.
  - at: 10.5
    events: [{damage: {source: tank, target: ogre, amount: 45}}]
    expect: {ogre: {target: mage}}
