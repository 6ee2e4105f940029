name: a sequence stops at a failure, and a plain list goes on
pack:
  archetypes:
    mime:
      triggers:
        - {event: spawned, do: [{sequence: [{emote: one}, {check: false}, {emote: skipped}]}]}
        - {event: spawned, do: [{do: [{check: false}, {emote: two}]}]}
        - {event: spawned, do: [{emote: skipped, when: false}, {emote: three}]}
entities: {mime: {archetype: mime}}
steps:
  - {at: 1, commands: [{emote: {}, count: 3}, {emote: {name: skipped}, count: 0}]}
---
name: a selector stops at its first success, and fails if there is none
pack:
  archetypes:
    mime:
      triggers:
        - {event: spawned, do: [{selector: [{check: false}, {emote: one}, {emote: skipped}]}]}
        - {event: spawned, do: [{sequence: [{selector: [{check: false}, {check: 1 > 2}]}, {emote: skipped}]}]}
entities: {mime: {archetype: mime}}
steps:
  - {at: 1, commands: [{emote: {name: one}}, {emote: {}, count: 1}]}
---
name: a branch whose condition comes true takes over from a later one, and gives way when it lapses
pack:
  variables: {rain: 0}
  archetypes:
    farmer:
      life:
        - selector:
            - {while: world.rain > 0, sequence: [{emote: shelter}, {wait: 60}]}
            - sequence: [{emote: dig}, {wait: 5}, {emote: rest}, {wait: 60}]
entities: {farmer: {archetype: farmer}}
steps:
  - {at: 0.9, commands: [{emote: {name: dig}}, {emote: {}, count: 1}]}
  - {at: 1, events: [{set_variable: {name: rain, value: 1}}], commands: [{emote: {name: shelter}, count: 1}]}
  - {at: 7, commands: [{emote: {}, count: 0}]}
  - {at: 7.1, events: [{set_variable: {name: rain, value: 0}}], commands: [{emote: {name: dig}, count: 1}]}
---
name: a branch that is aborted stops its walk
play: true
pack:
  archetypes:
    page: {triggers: [{event: spawned, do: [{move: [100, 0, 0], while: time < 2}, {emote: halt}]}]}
entities: {page: {archetype: page}}
steps:
  - {at: 2.2, commands: [{stop: {}, count: 1}, {emote: {}, count: 1}]}
  - {at: 2.5, expect: {page: {near: {position: [8, 0, 0], within: 1.5}}}}
---
name: a parallel succeeds when all have, and fails as soon as one does
pack:
  archetypes:
    patient:
      triggers: [{event: spawned, do: [{sequence: [{parallel: [{wait: 1}, {wait: 3}]}, {emote: all}]}]}]
    hasty:
      triggers:
        - event: spawned
          do:
            - selector:
                - parallel: [{sequence: [{wait: 1}, {check: false}]}, {sequence: [{wait: 2}, {emote: late}]}]
                - emote: failed
entities: {patient: {archetype: patient}, hasty: {archetype: hasty}}
steps:
  - {at: 1, commands: [{emote: {name: failed}, count: 1}]}
  - {at: 2.9, commands: [{emote: {}, count: 0}]}
  - {at: 3, commands: [{emote: {name: all}, count: 1}]}
---
name: a race ends with its first runner, and abandons the others
pack:
  archetypes:
    mime:
      triggers: [{event: spawned, do: [{race: [{sequence: [{wait: 2}, {emote: slow}]}, {wait: 1}]}, {emote: over}]}]
entities: {mime: {archetype: mime}}
steps:
  - {at: 0.9, commands: [{emote: {}, count: 0}]}
  - {at: 1, commands: [{emote: {name: over}, count: 1}]}
  - {at: 4, commands: [{emote: {}, count: 0}]}
---
name: a utility selector runs the best, then the next best if that fails, and never one that scores nothing
pack:
  archetypes:
    mime:
      triggers:
        - event: signal
          name: choose
          do:
            - utility:
                - {signal: eat, consider: [{input: self.hp_pct, from: 1, to: 0}]}
                - {signal: play, weight: 0.5}
                - {check: false, weight: 9}
                - {signal: pray, rank: 1, weight: event.amount}
entities: {mime: {archetype: mime, hp: 60}}
steps:
  - {at: 1, events: [{signal: {name: choose}}], commands: [{signal: {name: play}}, {signal: {}, count: 1}]}
  - at: 2
    set: {mime: {hp: 40}}
    events: [{signal: {name: choose}}]
    commands: [{signal: {name: eat}}, {signal: {}, count: 1}]
  - at: 3
    events: [{signal: {name: choose, value: 0.01}}]
    commands: [{signal: {name: pray}}, {signal: {}, count: 1}]
---
name: invert swaps success and failure
pack:
  archetypes:
    mime:
      triggers:
        - event: spawned
          do: [{sequence: [{check: false, invert: true}, {emote: one, invert: true}, {emote: skipped}]}]
entities: {mime: {archetype: mime}}
steps:
  - {at: 1, commands: [{emote: {name: one}}, {emote: {}, count: 1}]}
---
name: a time limit fails a branch that runs too long, and spares one that ends in time
pack:
  archetypes:
    mime:
      triggers:
        - {event: spawned, do: [{selector: [{wait: 9, time_limit: 2}, {emote: late}]}]}
        - {event: spawned, do: [{selector: [{wait: 1, time_limit: 2}, {emote: wrong}]}]}
entities: {mime: {archetype: mime}}
steps:
  - {at: 1.9, commands: [{emote: {}, count: 0}]}
  - {at: 2, commands: [{emote: {name: late}}, {emote: {}, count: 1}]}
---
name: a branch on cooldown fails until it is over
pack:
  archetypes: {mime: {life: [{selector: [{signal: rare, cooldown: 3}, {signal: usual}]}, {wait: 1}]}}
entities: {mime: {archetype: mime}}
steps:
  - {at: 6.5, commands: [{signal: {name: rare}, count: 3}, {signal: {name: usual}, count: 4}]}
---
name: a repeat runs its count and stops at a failure, unless it is for ever
pack:
  archetypes:
    mime:
      variables: {n: 0}
      triggers:
        - {event: spawned, do: [{signal: thrice, repeat: 3}]}
        - {event: spawned, do: [{repeat: 9, sequence: [{check: var.n < 2}, {set: {var.n: var.n + 1}}, {signal: twice}]}]}
        - {event: spawned, do: [{repeat: 0, sequence: [{wait: 1}, {signal: always}, {check: false}]}]}
entities: {mime: {archetype: mime}}
steps:
  - at: 5.5
    commands:
      - {signal: {name: thrice}, count: 3}
      - {signal: {name: twice}, count: 2}
      - {signal: {name: always}, count: 5}
---
name: a life that takes no time hangs nothing and floods nobody
pack:
  archetypes: {mime: {life: [{signal: again}], think: 1}}
entities: {mime: {archetype: mime}}
steps:
  - {at: 0, commands: [{signal: {}, count: 1}]}
---
name: a branch with no chance never starts
pack:
  archetypes: {mime: {triggers: [{event: spawned, do: [{selector: [{emote: rare, chance: 0}, {emote: usual}]}]}]}}
entities: {mime: {archetype: mime}}
steps:
  - {at: 1, commands: [{emote: {name: usual}}, {emote: {}, count: 1}]}
---
name: a branch stands still while it must wait, and then goes on from its place
play: true
pack:
  archetypes:
    page: {life: [{wait_while: time > 2 and time < 6, sequence: [{emote: start}, {move: [20, 0, 0]}, {wait: 60}]}]}
entities: {page: {archetype: page}}
steps:
  - {at: 1, commands: [{emote: {}, count: 1}]}
  - {at: 5.9, expect: {page: {near: {position: [8, 0, 0], within: 1}}}}
  - {at: 10, expect: {page: {near: {position: [20, 0, 0], within: 1.1}}}, commands: [{emote: {}, count: 0}]}
---
name: a named tree runs as a sequence, and each use keeps its own place
pack:
  trees:
    knock: [{signal: knock}, {wait: 2}, {signal: enter}]
    visit: [{tree: knock}, {check: false}, {signal: skipped}]
  archetypes:
    guest:
      triggers:
        - {event: spawned, do: [{tree: visit}]}
        - {event: idle_timer, first: 1, do: [{tree: knock}]}
entities: {guest: {archetype: guest}}
steps:
  - {at: 1.9, commands: [{signal: {name: knock}, count: 2}, {signal: {}, count: 2}]}
  - {at: 2.9, commands: [{signal: {name: enter}, count: 1}, {signal: {}, count: 1}]}
  - {at: 5, commands: [{signal: {name: enter}, count: 1}, {signal: {}, count: 1}]}
---
name: a tree drives a tactic over and over, and stops when the tactic is left
pack:
  skills: {swing: {}}
  archetypes:
    drummer:
      skills: [swing]
      tactics:
        drum: {move: hold, do: [{signal: beat}, {wait: 1}]}
        run: {move: flee, rank: 1, when: self.hp_pct < 0.5}
entities:
  drummer: {archetype: drummer}
  hero: {position: [1, 0, 0]}
steps:
  - {at: 3.5, set: {drummer: {hp: 10}}, commands: [{signal: {}, count: 4}]}
  - {at: 8, commands: [{signal: {}, count: 0}]}
---
name: a move in a tactic's tree comes before the tactic's own
play: true
pack:
  skills: {swing: {}}
  archetypes: {imp: {skills: [swing], senses: {radius: 30}, tactics: {dance: {do: [{move: [0, 0, 12]}, {wait: 60}]}}}}
entities:
  imp: {archetype: imp}
  hero: {position: [9, 0, 0]}
steps:
  - {at: 2.7, expect: {imp: {near: {position: [0, 0, 11], within: 1}}}}
---
name: a state machine follows the first guard that holds, and abandons the state's actions
pack:
  archetypes:
    miner:
      life:
        - states:
            dig:
              do: [{signal: dig}, {wait: 3}, {signal: gold}]
              to: {flee: self.hp_pct < 0.2, rest: self.hp_pct < 0.5}
            rest: {do: [{signal: rest}], to: {dig: self.hp_pct > 0.9}}
            flee: [{signal: flee}, {wait: 60}]
entities: {miner: {archetype: miner}}
steps:
  - {at: 0.5, commands: [{signal: {name: dig}}, {signal: {}, count: 1}]}
  - {at: 1, set: {miner: {hp: 40}}, commands: [{signal: {name: rest}, count: 1}]}
  - {at: 5, commands: [{signal: {}, count: 0}]}
  - {at: 6, set: {miner: {hp: 100}}, commands: [{signal: {name: dig}, count: 1}]}
  - {at: 7, set: {miner: {hp: 10}}, commands: [{signal: {name: flee}}, {signal: {}, count: 1}]}
---
name: a transition can wait for a time or for the state's actions, and a last state ends the machine
pack:
  archetypes:
    light:
      triggers:
        - event: spawned
          do:
            - states:
                red: {do: [{signal: red}], to: {amber: {after: 2}}}
                amber: {do: [{signal: amber}, {wait: 1}], to: {green: {done: true}}}
                green: [{signal: green}, {wait: 1}]
            - signal: dark
entities: {light: {archetype: light}}
steps:
  - {at: 1.9, commands: [{signal: {name: red}}, {signal: {}, count: 1}]}
  - {at: 2, commands: [{signal: {name: amber}}, {signal: {}, count: 1}]}
  - {at: 2.9, commands: [{signal: {}, count: 0}]}
  - {at: 3, commands: [{signal: {name: green}}, {signal: {}, count: 1}]}
  - {at: 4, commands: [{signal: {name: dark}}, {signal: {}, count: 1}]}
