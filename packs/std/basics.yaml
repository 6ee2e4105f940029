# The kinds, tiers and sounds that every pack has. The world relies on `player` being first.
kinds:
  player: 2
  npc: 1
  minion: 0.5
  tower: 1
  tank_tower: 5
  wall: {priority: 0.8, role: barrier}
  nexus: {priority: 10, role: objective}
  door: {priority: 0.8, role: door}
  button: {priority: 0, role: object}
  device: {priority: 0, role: object}

tiers:
  normal: {}
  elite: {reveals_stealth: true}
  boss: {boss: true}

sounds: {gunshot: 50, running: 12, footstep: 8, crouch: 0}
