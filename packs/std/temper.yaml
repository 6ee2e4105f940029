# A temper keeps twenty copies of a monster from acting as one. Lay it over anything that fights:
#
#   cultist: {extends: [std.mage, std.temper], traits: {courage: {mean: 0.3}}}
#
# Traits are drawn at birth. The engine turns them and the state of the fight into moods, and the
# moods set how often each mutation strikes.

engines:
  std.temper:
    # With products, each mood is a smooth blend of the rules that fit.
    conjunction: AlgebraicProduct
    inputs:
      health: {terms: {low: Ramp 0.8 0.2, high: Ramp 0.2 0.8}}
      odds: {terms: {bad: Ramp 0.5 0.2, good: Ramp 0.5 0.8}}
      courage: {terms: {timid: Ramp 0.8 0.2, brave: Ramp 0.2 0.8}}
      temper: {terms: {cool: Ramp 0.8 0.2, hot: Ramp 0.2 0.8}}
    outputs:
      fear: {terms: {calm: 0, uneasy: 0.5, terrified: 1}}
      rage: {terms: {composed: 0, furious: 1}}
      confidence: {terms: {shaken: 0, steady: 0.5, sure: 1}}
    rules:
      - if courage is brave then fear is calm
      - if courage is timid and health is high and odds is not bad then fear is calm
      - if courage is timid and health is high and odds is bad then fear is uneasy
      - if courage is timid and health is low and odds is good then fear is uneasy
      - if courage is timid and health is low and odds is not good then fear is terrified

      - if temper is cool then rage is composed
      - if temper is hot and health is high then rage is composed
      - if temper is hot and health is low then rage is furious

      - if courage is brave and odds is not bad then confidence is sure
      - if courage is brave and odds is bad then confidence is steady
      - if courage is timid and odds is good then confidence is steady
      - if courage is timid and odds is not good then confidence is shaken

archetypes:
  std.temper:
    traits:
      courage: {mean: 0.5, spread: 0.2}
      temper: {mean: 0.5, spread: 0.2}
    # With no value written here, a class's own stands. At 1 it never panics.
    variables: {fearless: {}}
    mood:
      engine: std.temper
      inputs:
        health: self.hp_pct
        odds: 1 / (1 + enemies_known / (1 + allies_within(12))) # 0.5 is even
        courage: trait.courage
        temper: trait.temper

    # Rates are per second of a fight. Squaring a mood keeps a mild one nearly harmless.
    # Only one mutation has hold of an agent at a time.
    mutations:
      # Rushes at whoever is nearest, and never runs.
      berserk:
        rate: 0.3 * mood.rage * mood.rage
        when: not (mutation.panic or mutation.last_stand or mutation.cunning)
        duration: 8
        cap: 2
        scale: {speed: 1.5}
        set: {target.by: "1 / max(distance, 1)"}
        bars: [flee]
        do: [{emote: roar}]

      # Drops everything and runs.
      panic:
        rate: 0.3 * mood.fear * mood.fear
        when: var.fearless == 0 and not (mutation.berserk or mutation.last_stand or mutation.cunning)
        duration: 4
        cap: 2
        scale: {speed: 1.25}
        set: {tactics.flee.flee_distance: 40}
        do: [{say: panic}, {flee: 4}]

      # Near death, it rallies its friends, and neither runs nor gives up the chase.
      last_stand:
        rate: 0.3 * mood.confidence * mood.confidence
        when: self.hp_pct < 0.25 and not (mutation.berserk or mutation.panic or mutation.cunning)
        duration: 10
        cooldown: 60
        cap: 1
        set: {leash.radius: 0}
        bars: [flee]
        do: [{say: last_stand}, {call_for_help: 20}]

      # Sees past threat, and picks on the enemy with the least HP.
      cunning:
        rate: 0.05 * mood.confidence * (1 - mood.rage)
        when: enemies_known > 1 and not (mutation.berserk or mutation.panic or mutation.last_stand)
        duration: 6
        cap: 1
        set: {target.by: "1 / max(target.hp, 1)"}
        do: [{emote: sneer}]
