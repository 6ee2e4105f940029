name: a dummy keeps a table, and neither moves nor strikes
play: true
pack: {archetypes: {post: {extends: std.dummy}}}
entities:
  post: {archetype: post}
  hero: {position: [2, 0, 0]}
steps:
  - {at: 1, expect: {post: {table: []}}}
  - {at: 2, events: [{damage: {source: hero, target: post, amount: 30}}]}
  - at: 7
    expect: {post: {threat: {hero: 25}}}
    commands: [{move: {}, count: 0}, {use_skill: {}, count: 0}]
---
name: a warrior closes in, winds up for 0.4 s, steps back when crowded and never flees
play: true
pack: {archetypes: {orc: {extends: std.warrior}}}
entities:
  orc: {archetype: orc}
  hero: {position: [8, 0, 0]}
steps:
  - at: 4
    expect: {orc: {near: {entity: hero, within: 2.8}}}
    commands: [{telegraph: {skill: std.strike, duration: 0.4}}, {use_skill: {target: hero}}]
  - {at: 4.1, set: {orc: {position: [7.1, 0, 0], hp: 5}}, commands: [{move: {way: back_off}}]}
  - at: 8
    expect: {orc: {near: {entity: hero, beyond: 1.2, within: 2.8}}}
    commands: [{move: {way: flee}, count: 0}, {use_skill: {}, count: {min: 2}}]
---
name: a warrior with a short weapon closes to that weapon's range
play: true
pack:
  skills: {stab: {range: 1}}
  archetypes: {orc: {extends: std.warrior, skills: [stab]}}
entities:
  orc: {archetype: orc}
  hero: {position: [8, 0, 0]}
steps:
  - {at: 4, commands: [{use_skill: {skill: stab}}]}
---
name: a mage casts from afar, and backs off from whoever comes near
play: true
pack: {archetypes: {witch: {extends: std.mage}}}
entities:
  witch: {archetype: witch}
  hero: {position: [14, 0, 0]}
steps:
  - at: 5
    expect: {witch: {weapon: std.wand}}
    commands: [{use_skill: {skill: std.bolt}, count: 2}, {move: {}, count: 0}]
  - {at: 5.1, set: {hero: {walk: {to: [4, 0, 0], speed: 3}}}}
  - at: 13
    # A third of the wand's 15 m, between bodies of radius 0.4.
    expect: {witch: {near: {entity: hero, beyond: 5.8}}}
    commands: [{move: {way: back_off}}, {use_skill: {skill: std.bolt}, count: {min: 2}}]
---
name: a mage that is caught uses its staff
play: true
pack: {archetypes: {witch: {extends: std.mage}}}
entities:
  witch: {archetype: witch}
  hero: {position: [1.5, 0, 0]}
steps:
  - at: 4
    commands: [{use_skill: {skill: std.bash}, count: 2}, {use_skill: {skill: std.bolt}, count: 0}]
---
name: a mage with no MP left walks in with its staff
play: true
pack: {archetypes: {witch: {extends: std.mage}}}
entities:
  witch: {archetype: witch, mp: 5}
  hero: {position: [12, 0, 0]}
steps:
  - at: 8
    commands: [{use_skill: {skill: std.bolt}, count: 1}, {use_skill: {skill: std.bash}}]
---
name: a mage with a pack's own skills still keeps its distance and strikes up close
play: true
pack:
  skills:
    drain: {range: 12, spell: true, windup: 0.5}
    scythe: {range: 2, windup: 0.4}
  archetypes: {lich: {extends: std.mage, skills: [drain, scythe]}}
entities:
  lich: {archetype: lich}
  hero: {position: [17, 0, 0]}
steps:
  - at: 5
    expect: {lich: {near: {entity: hero, beyond: 10, within: 12.8}}}
    commands: [{use_skill: {skill: drain}}, {use_skill: {skill: scythe}, count: 0}]
  - {at: 5.1, set: {lich: {position: [15.5, 0, 0]}}}
  - {at: 8, commands: [{use_skill: {skill: scythe}}, {move: {way: back_off}, count: 0}]}
  - {at: 8.1, set: {hero: {position: [20, 0, 0]}}}
  - {at: 12, expect: {lich: {tactic: fight}}, commands: [{use_skill: {skill: drain}}]}
---
name: a lone mage below 20% runs for 4 s, and then fights on
play: true
pack: {archetypes: {witch: {extends: std.mage}}}
entities:
  witch: {archetype: witch}
  hero: {position: [14, 0, 0]}
steps:
  - {at: 1.5, set: {witch: {hp: 21}}, expect: {witch: {tactic: fight}}}
  - {at: 2, set: {witch: {hp: 19}}, expect: {witch: {tactic: flee}}}
  - at: 5.9
    expect: {witch: {tactic: flee, near: {entity: hero, beyond: 28}}}
    commands: [{use_skill: {}, count: 0}, {say: {}, count: 0}]
  - {at: 12, expect: {witch: {tactic: fight}}, commands: [{use_skill: {skill: std.bolt}}]}
---
name: a mage below 20% with a friend near calls it, and stays
play: true
pack: {archetypes: {witch: {extends: std.mage}, orc: {extends: std.warrior}}}
entities:
  witch: {archetype: witch}
  orc: {archetype: orc, position: [-10, 0, 0]}
  hero: {position: [8, 0, 0]}
steps:
  - {at: 2, expect: {orc: {mode: life}}}
  - {at: 2.1, set: {witch: {hp: 19}}, commands: [{say: {entity: witch, bark: help}, count: 1}]}
  - at: 8
    expect: {witch: {tactic: fight}}
    commands:
      - {move: {way: flee}, count: 0}
      - {use_skill: {entity: orc, target: hero}}
---
name: a warlock summons an imp, a hazard and once hurt a totem, which all go when it dies
play: true
pack: {archetypes: {warlock: {extends: std.warlock}}}
entities:
  warlock: {archetype: warlock}
  hero: {position: [10, 0, 0], hp: 1000}
steps:
  - at: 6
    commands:
      - {spawn: {archetype: std.imp, owner: warlock}, count: 1}
      - {spawn: {archetype: std.hazard, position: [10, 0, 0], unattackable: true}, count: 1}
      - {spawn: {archetype: std.totem}, count: 0}
      - {use_skill: {entity: std.imp#1, target: hero}}
      - {use_skill: {entity: std.hazard#1, target: hero}}
      - {use_skill: {skill: std.bolt}}
  - {at: 6.1, set: {warlock: {hp: 50}}}
  - at: 11
    expect: {warlock: {hp: {min: 55}}, std.hazard#1: {present: false}}
    commands: [{use_skill: {entity: std.totem#1, skill: std.heal, target: warlock}}]
  - {at: 11.1, set: {warlock: {hp: 0}}}
  - at: 12
    expect: {std.imp#1: {present: false}, std.totem#1: {present: false}}
---
name: a priest heals the worst off first, itself too, and attacks when all are well
play: true
pack:
  archetypes:
    acolyte: {extends: std.priest, stats: {ap: 60}}
    orc: {extends: std.warrior}
entities:
  acolyte: {archetype: acolyte, hp: 60}
  orc: {archetype: orc, position: [10, 0, 0], hp: 30}
  hero: {position: [12, 0, 0], hp: 1000}
steps:
  - at: 2
    expect: {orc: {hp: 90}, acolyte: {hp: 60}}
    commands: [{use_skill: {entity: acolyte}, count: 1}]
  - {at: 6, expect: {acolyte: {hp: 100}}}
  - at: 12
    expect: {acolyte: {near: {entity: hero, beyond: 5.8}}}
    commands: [{use_skill: {skill: std.heal}, count: 0}, {use_skill: {skill: std.smite}}]
---
name: a priest joins a fight that it cannot see, to heal a friend
play: true
pack:
  archetypes:
    orc: {extends: std.dummy, race: orc}
    acolyte: {extends: std.priest, race: orc, stats: {ap: 60}}
entities:
  acolyte: {archetype: acolyte}
  orc: {archetype: orc, position: [12, 0, 0]}
  hero: {position: [22, 0, 0], hp: 1000}
steps:
  - {at: 1, expect: {acolyte: {mode: life}}}
  - {at: 1.1, set: {orc: {hp: 30}}, events: [{damage: {source: hero, target: orc, amount: 70}}]}
  - {at: 4, expect: {orc: {hp: 90}}}
---
name: a knight heals a friend and then itself, and never flees
play: true
pack:
  archetypes:
    paladin: {extends: std.knight, stats: {ap: 50}}
    squire: {extends: std.warrior}
entities:
  paladin: {archetype: paladin}
  squire: {archetype: squire, position: [0, 0, 2]}
  hero: {position: [5, 0, 1], hp: 5000}
steps:
  - at: 3
    commands: [{use_skill: {entity: paladin, skill: std.strike}}, {use_skill: {friendly: true}, count: 0}]
  - {at: 3.1, set: {squire: {hp: 40}}}
  - {at: 5, expect: {squire: {hp: 90}}}
  - {at: 5.1, set: {paladin: {hp: 10}}}
  - at: 15
    expect: {paladin: {hp: 60, near: {entity: hero, within: 2.8}}}
    commands: [{move: {way: flee}, count: 0}, {use_skill: {entity: paladin, skill: std.strike}}]
---
name: a soldier fires bursts, ducks out of sight when it is shot, and comes out to fire again
play: true
pack: {archetypes: {guard: {extends: std.soldier, stats: {ap: 40}}}}
level:
  grid:
    - ".........................."
    - ".........................."
    - ".........................."
    - ".........................."
    - "......#..................."
    - "......#..................."
    - "......#..................."
    - ".........................."
    - ".........................."
    - ".........................."
    - ".........................."
    - ".........................."
    - ".........................."
    - ".........................."
    - ".........................."
    - ".........................."
entities:
  guard: {archetype: guard, position: [4.5, 0, 9.5]}
  hero: {position: [17.5, 0, 8.5], facing: [-1, 0, 0], hp: 5000}
steps:
  - at: 1.9
    expect: {guard: {tactic: fight, in_sight_of: hero}}
    commands: [{use_skill: {skill: std.burst, rounds: 3}}]
  - at: 2
    events: [{damage: {source: hero, target: guard, amount: 10}}]
    expect: {guard: {tactic: cover}}
  - {at: 5, expect: {guard: {tactic: cover, hidden_from: hero}}}
  - at: 10.5
    expect: {guard: {tactic: flank, in_sight_of: hero}}
    commands: [{use_skill: {skill: std.burst}}]
---
name: a soldier below 20% hides, heals out of sight, and comes back
play: true
pack: {archetypes: {guard: {extends: std.soldier, stats: {ap: 40}}}}
level:
  grid:
    - ".........................."
    - ".........................."
    - ".........................."
    - ".........................."
    - "......#..................."
    - "......#..................."
    - "......#..................."
    - ".........................."
    - ".........................."
    - ".........................."
    - ".........................."
    - ".........................."
    - ".........................."
    - ".........................."
    - ".........................."
    - ".........................."
entities:
  guard: {archetype: guard, position: [4.5, 0, 9.5]}
  hero: {position: [17.5, 0, 8.5], hp: 5000}
steps:
  - {at: 1, set: {guard: {hp: 15}}, expect: {guard: {tactic: recover}}}
  - at: 5
    expect: {guard: {hidden_from: hero}}
    commands: [{use_skill: {}, count: 0}, {telegraph: {skill: std.bandage}, count: 1}]
  - {at: 6, expect: {guard: {hp: 55}}}
  - {at: 12, commands: [{use_skill: {skill: std.burst}}]}
---
name: a soldier below 20% in the open gets away before it heals
play: true
pack: {archetypes: {guard: {extends: std.soldier, stats: {ap: 40}}}}
entities:
  guard: {archetype: guard}
  hero: {position: [6, 0, 0], hp: 5000}
steps:
  - {at: 1, set: {guard: {hp: 15}}}
  - {at: 5, expect: {guard: {near: {entity: hero, beyond: 12}}}}
  - {at: 6, expect: {guard: {hp: 55}}}
---
name: a soldier fires at a charging enemy, does not flank into it, and then strikes
play: true
pack: {archetypes: {guard: {extends: std.soldier, stats: {ap: 40}}}}
entities:
  guard: {archetype: guard}
  hero: {position: [14, 0, 0], hp: 5000, walk: {to: [1.5, 0, 0], speed: 5}}
steps:
  - {at: 2.9, commands: [{use_skill: {skill: std.burst}}, {move: {way: take_position}, count: 0}]}
  - {at: 3, set: {guard: {position: [0, 0, 0]}}}
  - at: 8
    expect: {guard: {tactic: strike}}
    commands: [{use_skill: {skill: std.strike}, count: {min: 2}}, {use_skill: {skill: std.burst}, count: 0}]
---
name: a soldier that is given only a gun fights on with it, up close and near death
play: true
pack:
  skills: {pistol: {range: 12}}
  archetypes: {guard: {extends: std.soldier, skills: [pistol]}}
entities:
  guard: {archetype: guard, hp: 10, statuses: [rooted]}
  hero: {position: [2, 0, 0], hp: 5000}
steps:
  - {at: 3, commands: [{use_skill: {}, count: 0}]} # it tries to get away
  - {at: 13, commands: [{use_skill: {skill: pistol}, count: 10}]}
---
name: a soldier with nobody to fight patrols, and waits 2 to 5 s at a station
play: true
pack:
  routes: {beat: [[0, 0, 0], [10, 0, 0]]}
  archetypes: {guard: {extends: std.soldier, route: beat}}
entities:
  guard: {archetype: guard, position: [-2, 0, 0]}
steps:
  # It walks at 2 m/s, so it is at the first station within 1 s.
  - {at: 2.4, expect: {guard: {near: {position: [0, 0, 0], within: 1}}}}
  - {at: 6.2, commands: [{move: {way: patrol, destination: [10, 0, 0], speed: 2}}]}
---
name: a sniper shows an aim line for 2 s, warns with its first shot and hits with the next
play: true
pack: {archetypes: {marksman: {extends: std.sniper, stats: {ap: 30}, reaction: 0.4}}}
entities:
  marksman: {archetype: marksman}
  hero: {position: [35, 0, 0]} # with its back turned
steps:
  - at: 2.3
    commands: [{telegraph: {cue: aim_line, duration: 2}, count: 1}, {use_skill: {}, count: 0}]
  - {at: 2.5, commands: [{use_skill: {wide: true}, count: 1}], expect: {hero: {hp: 100}}}
  - {at: 8, commands: [{move: {}, count: 0}], expect: {hero: {hp: 70}}}
---
name: a sniper does not see who comes from behind until they are close, and then gives ground
play: true
pack: {archetypes: {marksman: {extends: std.sniper, stats: {ap: 30}}}}
entities:
  marksman: {archetype: marksman}
  hero: {position: [-15, 0, 0], walk: {to: [-5, 0, 0], speed: 2}}
steps:
  - {at: 4, expect: {marksman: {mode: life}}}
  - {at: 12, expect: {marksman: {target: hero, near: {entity: hero, beyond: 8.8}}}}
---
name: a turret takes 2 s to turn round, fires only then, and never moves
play: true
pack: {archetypes: {gun: {extends: std.turret}}}
entities:
  gun: {archetype: gun}
  hero: {position: [-10, 0, 0], hp: 1000}
steps:
  - {at: 1.8, commands: [{use_skill: {}, count: 0}]}
  - {at: 2.3, commands: [{use_skill: {skill: std.volley, rounds: 3}, count: 1}]}
  - {at: 2.4, set: {hero: {walk: {to: [-40, 0, 0], speed: 5}}}}
  - {at: 20, expect: {gun: {mode: life}}, commands: [{move: {}, count: 0}]}
