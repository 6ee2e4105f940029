# The kinds and tiers that every pack has. The world relies on `player` being first.
kinds:
  player: 2
  npc: 1
  minion: 0.5
  tower: 1
  tank_tower: 5
  wall: {priority: 0.8, role: barrier}
  nexus: {priority: 10, role: objective}

tiers:
  normal: {}
  elite: {}
  boss: {boss: true}
