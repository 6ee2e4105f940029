name: a chaser walks round a wall and stops within range, with commands three frames late
play: true
delay: 3
pack:
  skills: {swing: {range: 2, cooldown: 1}}
  archetypes: {ogre: {skills: [swing]}}
level: {grid: [".........", "....#....", "....#....", "....#....", "....#....", "....#...."]}
entities:
  ogre: {archetype: ogre, position: [3.5, 0, 5.5]}
  hero: {position: [5.5, 0, 5.5], hp: 1000}
steps:
  - {at: 0, events: [{damage: {source: hero, target: ogre, amount: 5}}]}
  - {at: 1.5, commands: [{use_skill: {}, count: 0}]}
  - at: 6
    expect: {ogre: {near: {position: [5.5, 0, 5.5], within: 2.8}}}
    commands: [{use_skill: {target: hero}}]
  - {at: 9, commands: [{move: {}, count: 0}, {use_skill: {}, count: 3}]}
---
name: a marcher reaches its point and stays there
play: true
pack:
  skills: {swing: {range: 2, cooldown: 1}}
  archetypes: {scout: {skills: [swing], goal: [40, 0, 0], speed: 8}}
entities:
  scout: {archetype: scout}
steps:
  - at: 6
    expect: {scout: {mode: life, near: {position: [40, 0, 0], within: 0.5}}}
    commands: [{move: {way: march, speed: 8}, count: 1}]
  - {at: 9, commands: [{move: {}, count: 0}]}
---
name: an archer stops at range, backs off when too close, and shoots again
play: true
pack:
  skills: {shoot: {range: 12}}
  archetypes:
    archer: {skills: [shoot], senses: {radius: 30}, tactics: {snipe: {move: keep_range, min_range: 5}}}
entities:
  archer: {archetype: archer}
  hero: {position: [25, 0, 0], hp: 1000}
steps:
  - at: 5
    expect: {archer: {near: {position: [13.4, 0, 0], within: 0.6}}}
    commands: [{use_skill: {}}]
  - {at: 5.1, set: {hero: {position: [16, 0, 0]}}, commands: [{move: {way: back_off}, count: 1}]}
  - {at: 7, expect: {archer: {near: {position: [9, 0, 0], within: 1}}}}
  - {at: 9, commands: [{use_skill: {}, count: 2}, {move: {}, count: 0}]}
---
name: a coward runs its distance and stops
play: true
pack:
  archetypes: {hare: {senses: {radius: 20}, tactics: {run: {move: flee, flee_distance: 12, pace: 2}}}}
entities:
  hare: {archetype: hare}
  hero: {position: [2, 0, 0]}
steps:
  - at: 3
    expect: {hare: {near: {position: [-11.2, 0, 0], within: 1}}}
    commands: [{move: {way: flee, speed: 8}}, {stop: {}, count: 1}]
---
name: with no way to its target an agent goes as near as it can, and waits there
play: true
pack:
  skills: {swing: {range: 2, cooldown: 1}}
  archetypes: {brute: {skills: [swing], goal: nexus}}
level: {grid: ["........#.....", "........#.....", "........#....."]}
entities:
  brute: {archetype: brute, position: [0.5, 0, 1.5]}
  core: {kind: nexus, position: [12.5, 0, 1.5]}
steps:
  - at: 4
    expect: {brute: {target: core, near: {position: [7.5, 0, 1.5], within: 0.5}}}
    commands: [{move: {partial: true}, count: 1}]
  - {at: 9, commands: [{move: {}, count: 0}, {use_skill: {}, count: 0}]}
---
name: an archer that backs round a corner steps in again and shoots, and does not dither there
play: true
pack:
  skills: {shoot: {range: 12}}
  archetypes: {archer: {skills: [shoot], tactics: {snipe: {move: keep_range, min_range: 6}}}}
level:
  grid:
    - "........"
    - "........"
    - "........"
    - "...##..."
    - "...##..."
    - "........"
    - "........"
    - "........"
    - "........"
    - "........"
    - "........"
    - "........"
entities:
  archer: {archetype: archer, position: [2.2, 0, 3.1]}
  hero: {position: [4.15, 0, 2.6], hp: 1000}
steps:
  # It stands for 2 s after each try.
  - {at: 6, commands: [{move: {way: back_off}, count: {min: 1, max: 3}}, {use_skill: {}, count: {min: 4}}]}
