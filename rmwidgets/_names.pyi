# Written by `python -m tests.refresh_stub`, from the calculators' declarations.
from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypedDict, Unpack

from .analysis.table_fit import AttackTable
from .kit.calculator import Calculator
from .kit.result import Result
from .rules.fighter import Fighter
from .rules.rulebook import Rulebook
from .ui.character import character_panel
from .ui.house_rules import house_rules
from .ui.lesson import glossary, guess, rule, switches
from .ui.practice import practice_panel
from .ui.printables import character_cards, rules_sheet, worksheet
from .ui.sliders import at_slider, db_slider, level_gap_slider, ob_slider
from .ui.tracker import fight_tracker
from .ui.workshop import workshop

__all__ = [
    "open_ended",
    "open_ended_roll",
    "maneuver",
    "maneuver_roll",
    "ob_and_db",
    "attack",
    "attack_roll",
    "attacks_to_drop",
    "wounds",
    "resistance",
    "resistance_roll",
    "resistance_methods",
    "table_fit",
    "rule_change",
    "duel",
    "best_parry",
    "battle",
    "how_many",
    "segment_timeline",
    "weapon_speeds",
    "first_strike",
    "segment_attacks",
    "fate_point",
    "game_time",
    "study_list",
    "study_spell",
    "skill_training",
    "level_bonuses",
    "casting",
    "sanity",
    "blow_order",
    "fumble_save",
    "fumble_save_roll",
    "multiple_attacks",
    "two_weapons",
    "several_attacks",
    "parrying_weapon",
    "divide_parry",
    "aiming",
    "crossbow",
    "mounted",
    "mounted_roll",
    "item_db",
    "outlaw_stat",
    "outlaw_stats_roll",
    "development",
    "ignore_stun",
    "outlaw_shots",
    "shots_roll",
    "off_hand",
    "sharp_shooting",
    "sharp_shooting_roll",
    "quick_draw",
    "quick_draw_roll",
    "reloading",
    "reloading_roll",
    "tnt_odds",
    "saving_roll",
    "save_roll",
    "tnt_exchange",
    "ob_slider",
    "db_slider",
    "at_slider",
    "level_gap_slider",
    "house_rules",
    "rule",
    "guess",
    "glossary",
    "switches",
    "practice_panel",
    "rules_sheet",
    "worksheet",
    "character_cards",
    "character_panel",
    "workshop",
    "fight_tracker",
]

type _StunBy0 = Literal["damage", "dice"]
type _Method1 = Literal["simple", "tiered", "original"]
type _InitiativeRule2 = Literal["simultaneous", "segments", "zerker"]
type _AttacksRule3 = Literal["one", "segments", "zerker", "outlaw"]
type _FumbleRule4 = Literal["none", "zerker"]
type _RankRule5 = Literal["standard", "outlaw"]
type _StunRule6 = Literal["rolled", "outlaw"]
type _FateRule7 = Literal["none", "segments"]
type _ParryRule8 = Literal["divided", "whole"]
type _Edition9 = Literal["7.5", "5.5"]
type _Mode10 = Literal["both", "high", "plain"]
type _Difficulty11 = Literal[
    "routine", "easy", "light", "medium", "hard", "very_hard", "extremely_hard", "sheer_folly", "absurd"
]
type _Size12 = Literal["tiny", "small", "medium", "large", "huge"]
type _Weapon13 = Literal[
    "any",
    "bare_fist",
    "battle_axe",
    "bola",
    "broadsword",
    "club",
    "composite_bow",
    "dagger",
    "falchion",
    "flail",
    "hand_axe",
    "hand_crossbow",
    "heavy_crossbow",
    "javelin",
    "katana",
    "khazail",
    "lance",
    "light_crossbow",
    "long_bow",
    "long_sword",
    "mace",
    "main_gauche",
    "morning_star",
    "ninja_to",
    "pole_arm",
    "quarterstaff",
    "rapier",
    "scimitar",
    "short_bow",
    "short_sword",
    "shuriken",
    "sling",
    "spear",
    "two_bladed_weapon",
    "two_hand_sword",
    "wakizashi",
    "war_hammer",
    "war_mattock",
    "whip",
]
type _Measure14 = Literal["mean_damage", "hurt_chance"]
type _Targeting15 = Literal["spread", "weakest"]
type _Weapon16 = Literal[
    "bare_fist",
    "battle_axe",
    "bola",
    "broadsword",
    "club",
    "composite_bow",
    "dagger",
    "falchion",
    "flail",
    "hand_axe",
    "hand_crossbow",
    "heavy_crossbow",
    "javelin",
    "katana",
    "khazail",
    "lance",
    "light_crossbow",
    "long_bow",
    "long_sword",
    "mace",
    "main_gauche",
    "morning_star",
    "ninja_to",
    "pole_arm",
    "quarterstaff",
    "rapier",
    "scimitar",
    "short_bow",
    "short_sword",
    "shuriken",
    "sling",
    "spear",
    "two_bladed_weapon",
    "two_hand_sword",
    "wakizashi",
    "war_hammer",
    "war_mattock",
    "whip",
]
type _Threat17 = Literal["attack", "spell"]
type _Realm18 = Literal["own", "other_base", "other_realm", "arcane", "prosaic"]
type _Plan19 = Literal["prepared", "instant", "switch", "both"]
type _OtherHand20 = Literal["weapon", "parrying", "nothing"]
type _Kind21 = Literal["light", "heavy", "self_reloading"]
type _Saddle22 = Literal[
    "by_stun",
    "routine",
    "easy",
    "light",
    "medium",
    "hard",
    "very_hard",
    "extremely_hard",
    "sheer_folly",
    "absurd",
]
type _Gun23 = Literal["any", "peacemaker", "winchester"]
type _Quality24 = Literal[0, 5, 10]

class _HouseRules(TypedDict, total=False):
    target_number: int
    attack_bonus: int
    points_per_die: int
    tiny_die: int | str
    small_die: int | str
    medium_die: int | str
    large_die: int | str
    huge_die: int | str
    armor_percent: int
    cap_total: bool
    stuns: bool
    bleeds: bool
    penalties: bool
    stun_by: _StunBy0
    penalty_step: int
    penalty_every: int
    method: _Method1
    resist_base: int
    resist_step_up: int
    resist_step_down: int
    resist_tier_1: int
    resist_tier_2: int
    resist_tier_3: int
    resist_tier_4: int
    initiative_rule: _InitiativeRule2
    attacks_rule: _AttacksRule3
    fumble_rule: _FumbleRule4
    rank_rule: _RankRule5
    stun_rule: _StunRule6
    fate_rule: _FateRule7
    parry_rule: _ParryRule8
    late_rank_bonus: float
    rank_cap: int
    sharp_success: int
    sharp_failure: int
    sharp_on_target_number: bool
    needs_a_six: bool
    edition: _Edition9
    total_formula: str
    fumble_formula: str
    dice_formula: str
    die_formula: str
    damage_formula: str
    stun_formula: str
    bleed_formula: str
    penalty_formula: str
    resist_formula: str

class _OpenEnded(Calculator):
    def __call__(self, target: int = ..., mode: _Mode10 = ...) -> Result:
        """The chance that a d100 reaches a target."""

open_ended: _OpenEnded

class _OpenEndedRoll(Calculator):
    def __call__(self, mode: _Mode10 = ..., dice: str | int | Sequence[int] = ..., seed: int = ...) -> Result:
        """One open-ended roll, from your dice or the kit's."""

open_ended_roll: _OpenEndedRoll

class _Maneuver(Calculator):
    def __call__(
        self,
        bonus: int = ...,
        difficulty: _Difficulty11 = ...,
        modifier: int = ...,
        stunned: bool = ...,
        *,
        rules: Rulebook = ...,
        **house_rules: Unpack[_HouseRules],
    ) -> Result:
        """The chance to pull off a risky action."""

maneuver: _Maneuver

class _ManeuverRoll(Calculator):
    def __call__(
        self,
        bonus: int = ...,
        difficulty: _Difficulty11 = ...,
        dice: str | int | Sequence[int] = ...,
        seed: int = ...,
        modifier: int = ...,
        stunned: bool = ...,
        *,
        rules: Rulebook = ...,
        **house_rules: Unpack[_HouseRules],
    ) -> Result:
        """One maneuver, step by step."""

maneuver_roll: _ManeuverRoll

class _ObAndDb(Calculator):
    def __call__(
        self,
        ranks: int = ...,
        stat: int = ...,
        weapon_bonus: int = ...,
        quickness: int = ...,
        shield: int = ...,
        parry: int = ...,
        other_ob: int = ...,
        other_db: int = ...,
        *,
        rules: Rulebook = ...,
        **house_rules: Unpack[_HouseRules],
    ) -> Result:
        """Where the two numbers of a fighter come from: ranks, stats and gear."""

ob_and_db: _ObAndDb

class _Attack(Calculator):
    def __call__(
        self,
        ob: int = ...,
        db: int = ...,
        at: int = ...,
        size: _Size12 = ...,
        weapon: _Weapon13 = ...,
        parry: int = ...,
        target_parry: int = ...,
        modifier: int = ...,
        target_stunned: bool = ...,
        fumble_range: int = ...,
        missile: bool = ...,
        *,
        rules: Rulebook = ...,
        **house_rules: Unpack[_HouseRules],
    ) -> Result:
        """How often one swing hits, how often it gets through the armor, and how much it does."""

attack: _Attack

class _AttackRoll(Calculator):
    def __call__(
        self,
        ob: int = ...,
        db: int = ...,
        at: int = ...,
        size: _Size12 = ...,
        dice: str | int | Sequence[int] = ...,
        seed: int = ...,
        weapon: _Weapon13 = ...,
        parry: int = ...,
        target_parry: int = ...,
        modifier: int = ...,
        target_stunned: bool = ...,
        fumble_range: int = ...,
        ranks: int = ...,
        missile: bool = ...,
        effects: bool = ...,
        *,
        rules: Rulebook = ...,
        **house_rules: Unpack[_HouseRules],
    ) -> Result:
        """One attack, step by step. Type the d100 first, then the damage dice."""

attack_roll: _AttackRoll

class _AttacksToDrop(Calculator):
    def __call__(
        self,
        ob: int = ...,
        db: int = ...,
        at: int = ...,
        size: _Size12 = ...,
        hits: int = ...,
        fumble_range: int = ...,
        rounds: int = ...,
        effects: bool = ...,
        *,
        rules: Rulebook = ...,
        **house_rules: Unpack[_HouseRules],
    ) -> Result:
        """How many rounds of one swing each it takes to drop a foe who stands still for them."""

attacks_to_drop: _AttacksToDrop

class _Wounds(Calculator):
    def __call__(
        self,
        hits: int = ...,
        taken: int = ...,
        stun: int = ...,
        bleed: int = ...,
        penalty: int = ...,
        ob: int = ...,
        *,
        rules: Rulebook = ...,
        **house_rules: Unpack[_HouseRules],
    ) -> Result:
        """What stun, bleeding and a penalty mean for the fighter who has them."""

wounds: _Wounds

class _Resistance(Calculator):
    def __call__(
        self,
        level_gap: int = ...,
        bonus: int = ...,
        defender_level: int = ...,
        *,
        rules: Rulebook = ...,
        **house_rules: Unpack[_HouseRules],
    ) -> Result:
        """The chance to shrug off a spell or a poison."""

resistance: _Resistance

class _ResistanceRoll(Calculator):
    def __call__(
        self,
        level_gap: int = ...,
        bonus: int = ...,
        defender_level: int = ...,
        dice: str | int | Sequence[int] = ...,
        seed: int = ...,
        modifier: int = ...,
        *,
        rules: Rulebook = ...,
        **house_rules: Unpack[_HouseRules],
    ) -> Result:
        """One resistance roll, step by step."""

resistance_roll: _ResistanceRoll

class _ResistanceMethods(Calculator):
    def __call__(
        self, top_level: int = ..., *, rules: Rulebook = ..., **house_rules: Unpack[_HouseRules]
    ) -> Result:
        """How far the two shortcuts' targets are from those of the original table."""

resistance_methods: _ResistanceMethods

class _TableFit(Calculator):
    def __call__(
        self,
        table: AttackTable = ...,
        size: _Size12 = ...,
        edge: int = ...,
        at: int = ...,
        measure: _Measure14 = ...,
        *,
        rules: Rulebook = ...,
        **house_rules: Unpack[_HouseRules],
    ) -> Result:
        """How near the simplified attack comes to a table of yours, and the constants that come nearest."""

table_fit: _TableFit

class _RuleChange(Calculator):
    def __call__(
        self,
        ob: int = ...,
        db: int = ...,
        at: int = ...,
        size: _Size12 = ...,
        *,
        rules: Rulebook = ...,
        **house_rules: Unpack[_HouseRules],
    ) -> Result:
        """What your house rules do to damage, to the ready-made fighters, and to the length of a fight."""

rule_change: _RuleChange

class _Duel(Calculator):
    def __call__(
        self,
        a_ob: int = ...,
        a_db: int = ...,
        a_at: int = ...,
        a_size: _Size12 = ...,
        a_hits: int = ...,
        a_parry: int = ...,
        a_fumble_range: int = ...,
        a_speed: int = ...,
        a_initiative: int = ...,
        b_ob: int = ...,
        b_db: int = ...,
        b_at: int = ...,
        b_size: _Size12 = ...,
        b_hits: int = ...,
        b_parry: int = ...,
        b_fumble_range: int = ...,
        b_speed: int = ...,
        b_initiative: int = ...,
        a_weapon: _Weapon13 = ...,
        b_weapon: _Weapon13 = ...,
        effects: bool = ...,
        a_missile: bool = ...,
        a_ranks: int = ...,
        a_attacks: int = ...,
        a_fate_points: int = ...,
        a_level: int = ...,
        b_missile: bool = ...,
        b_ranks: int = ...,
        b_attacks: int = ...,
        b_fate_points: int = ...,
        b_level: int = ...,
        *,
        rules: Rulebook = ...,
        **house_rules: Unpack[_HouseRules],
    ) -> Result:
        """Two fighters trade blows until one drops, by every rule of a fight."""

duel: _Duel

class _BestParry(Calculator):
    def __call__(
        self,
        a_ob: int = ...,
        a_db: int = ...,
        a_at: int = ...,
        a_size: _Size12 = ...,
        a_hits: int = ...,
        a_fumble_range: int = ...,
        a_speed: int = ...,
        a_initiative: int = ...,
        b_ob: int = ...,
        b_db: int = ...,
        b_at: int = ...,
        b_size: _Size12 = ...,
        b_hits: int = ...,
        b_parry: int = ...,
        b_fumble_range: int = ...,
        b_speed: int = ...,
        b_initiative: int = ...,
        effects: bool = ...,
        a_missile: bool = ...,
        a_ranks: int = ...,
        a_attacks: int = ...,
        a_fate_points: int = ...,
        a_level: int = ...,
        b_missile: bool = ...,
        b_ranks: int = ...,
        b_attacks: int = ...,
        b_fate_points: int = ...,
        b_level: int = ...,
        *,
        rules: Rulebook = ...,
        **house_rules: Unpack[_HouseRules],
    ) -> Result:
        """A's chance of winning a duel for every split of OB, and the split whose worst case is best."""

best_parry: _BestParry

class _Battle(Calculator):
    def __call__(
        self,
        fighters: Sequence[Fighter] = ...,
        targeting: _Targeting15 = ...,
        effects: bool = ...,
        seed: int = ...,
        trials: int = ...,
        round_limit: int = ...,
        party: str = ...,
        party_flees_at: int = ...,
        foes_flee_at: int = ...,
        *,
        rules: Rulebook = ...,
        **house_rules: Unpack[_HouseRules],
    ) -> Result:
        """Will this encounter kill the party? The same fight is played out many times."""

battle: _Battle

class _HowMany(Calculator):
    def __call__(
        self,
        fighters: Sequence[Fighter] = ...,
        foe: str = ...,
        most: int = ...,
        wanted: int = ...,
        targeting: _Targeting15 = ...,
        effects: bool = ...,
        seed: int = ...,
        trials: int = ...,
        round_limit: int = ...,
        party: str = ...,
        party_flees_at: int = ...,
        foes_flee_at: int = ...,
        *,
        rules: Rulebook = ...,
        **house_rules: Unpack[_HouseRules],
    ) -> Result:
        """The party against more and more copies of one foe."""

how_many: _HowMany

class _SegmentTimeline(Calculator):
    def __call__(self, fighters: Sequence[Sequence[Any] | Mapping[str, Any]] = ...) -> Result:
        """Who strikes when. The lowest acts first, and ties land together."""

segment_timeline: _SegmentTimeline

class _WeaponSpeeds(Calculator):
    def __call__(self, weapon: _Weapon16 = ...) -> Result:
        """Every weapon's speed, with the size and fumble range that the kit fills in for it."""

weapon_speeds: _WeaponSpeeds

class _FirstStrike(Calculator):
    def __call__(
        self,
        a_weapon: _Weapon13 = ...,
        a_speed: int = ...,
        b_weapon: _Weapon13 = ...,
        b_speed: int = ...,
        a_modifier: int = ...,
        b_modifier: int = ...,
    ) -> Result:
        """The exact chance that one weapon lands before another."""

first_strike: _FirstStrike

class _SegmentAttacks(Calculator):
    def __call__(
        self,
        ranks: int = ...,
        parry_percent: int = ...,
        db: int = ...,
        incoming: int = ...,
        other_bonus: int = ...,
        split: Sequence[int] | str = ...,
        *,
        rules: Rulebook = ...,
        **house_rules: Unpack[_HouseRules],
    ) -> Result:
        """Each ten ranks give an attack, and each attack can feed one pool of parry."""

segment_attacks: _SegmentAttacks

class _FatePoint(Calculator):
    def __call__(
        self,
        points: int = ...,
        threat: _Threat17 = ...,
        hits: int = ...,
        ob: int = ...,
        db: int = ...,
        at: int = ...,
        size: _Size12 = ...,
        fumble_range: int = ...,
        level_gap: int = ...,
        bonus: int = ...,
        defender_level: int = ...,
        in_sight: bool = ...,
        *,
        rules: Rulebook = ...,
        **house_rules: Unpack[_HouseRules],
    ) -> Result:
        """The chance to live through one deadly roll, when each point buys a re-roll."""

fate_point: _FatePoint

class _GameTime(Calculator):
    def __call__(self, rounds: int = ...) -> Result:
        """Rounds as seconds and turns."""

game_time: _GameTime

class _StudyList(Calculator):
    def __call__(
        self,
        first: int = ...,
        last: int = ...,
        boxes: int = ...,
        realm: _Realm18 = ...,
        gaps: Sequence[int] | str = ...,
        minimum: int = ...,
    ) -> Result:
        """How long a spell list takes to learn."""

study_list: _StudyList

class _StudySpell(Calculator):
    def __call__(
        self, level: int = ..., boxes: int = ..., realm: _Realm18 = ..., minimum: int = ...
    ) -> Result:
        """How long one spell takes to learn on its own."""

study_spell: _StudySpell

class _SkillTraining(Calculator):
    def __call__(
        self, skills: Sequence[Sequence[Any] | Mapping[str, Any]] = ..., at_once: int = ...
    ) -> Result:
        """How long new boxes in skills take to learn."""

skill_training: _SkillTraining

class _LevelBonuses(Calculator):
    def __call__(self, level: int = ..., picks: Sequence[Sequence[Any] | Mapping[str, Any]] = ...) -> Result:
        """A level bonus counts only as far as the boxes in its skill."""

level_bonuses: _LevelBonuses

class _Casting(Calculator):
    def __call__(
        self, plan: _Plan19 = ..., prepared: int = ..., instant: int = ..., use_item: bool = ...
    ) -> Result:
        """What a caster may do in one round, and what it costs."""

casting: _Casting

class _Sanity(Calculator):
    def __call__(
        self,
        reasoning: int = ...,
        self_discipline: int = ...,
        loss: int = ...,
        floor: int = ...,
        shock: int = ...,
        potential_reasoning: int = ...,
        potential_self_discipline: int = ...,
    ) -> Result:
        """A character's Sanity, and whether a shock puts it at risk. The thresholds are the GM's."""

sanity: _Sanity

class _BlowOrder(Calculator):
    def __call__(self, fighters: Sequence[Sequence[Any] | Mapping[str, Any]] = ...) -> Result:
        """Who acts when. The highest goes first, and later attacks divide the total."""

blow_order: _BlowOrder

class _FumbleSave(Calculator):
    def __call__(
        self,
        ranks: int = ...,
        weapon: _Weapon13 = ...,
        fumble_range: int = ...,
        *,
        rules: Rulebook = ...,
        **house_rules: Unpack[_HouseRules],
    ) -> Result:
        """Skill turns most fumbles into plain misses."""

fumble_save: _FumbleSave

class _FumbleSaveRoll(Calculator):
    def __call__(
        self,
        ranks: int = ...,
        dice: str | int | Sequence[int] = ...,
        seed: int = ...,
        *,
        rules: Rulebook = ...,
        **house_rules: Unpack[_HouseRules],
    ) -> Result:
        """The attack was in the fumble range. Here a low roll is good."""

fumble_save_roll: _FumbleSaveRoll

class _MultipleAttacks(Calculator):
    def __call__(
        self,
        attacks: int = ...,
        ob: int = ...,
        db: int = ...,
        at: int = ...,
        size: _Size12 = ...,
        aimed: bool = ...,
        weapon: _Weapon13 = ...,
        ranks: int = ...,
        fumble_range: int = ...,
        *,
        rules: Rulebook = ...,
        **house_rules: Unpack[_HouseRules],
    ) -> Result:
        """More attacks mean a penalty on all of them, and many more fumbles."""

multiple_attacks: _MultipleAttacks

class _TwoWeapons(Calculator):
    def __call__(
        self,
        right_ob: int = ...,
        left_ob: int = ...,
        parry: int = ...,
        ambidextrous: bool = ...,
        right_swings: int = ...,
        left_swings: int = ...,
        initiative: int = ...,
        db: int = ...,
        at: int = ...,
        size: _Size12 = ...,
        fumble_range: int = ...,
        *,
        rules: Rulebook = ...,
        **house_rules: Unpack[_HouseRules],
    ) -> Result:
        """A second weapon brings a second attack, and drags the better hand down to the worse."""

two_weapons: _TwoWeapons

class _SeveralAttacks(Calculator):
    def __call__(
        self,
        ranks: int = ...,
        ob: int = ...,
        attacks: int = ...,
        db: int = ...,
        at: int = ...,
        size: _Size12 = ...,
        fumble_range: int = ...,
        *,
        rules: Rulebook = ...,
        **house_rules: Unpack[_HouseRules],
    ) -> Result:
        """The average damage in a round for one fighter under each rule. Zerker's brings its fumbles along."""

several_attacks: _SeveralAttacks

class _ParryingWeapon(Calculator):
    def __call__(self, ob: int = ..., parry: int = ..., other_hand: _OtherHand20 = ...) -> Result:
        """A main gauche, sai or swordbreaker adds a little to DB, and more in a full parry."""

parrying_weapon: _ParryingWeapon

class _DivideParry(Calculator):
    def __call__(
        self,
        ob: int = ...,
        db: int = ...,
        at: int = ...,
        foes: Sequence[Sequence[Any] | Mapping[str, Any]] = ...,
        fumble_range: int = ...,
        *,
        rules: Rulebook = ...,
        **house_rules: Unpack[_HouseRules],
    ) -> Result:
        """One parry must be shared among all the foes that it is meant to stop."""

divide_parry: _DivideParry

class _Aiming(Calculator):
    def __call__(
        self, quickness: int = ..., parry: int = ..., other_db: int = ..., base_rate: int = ...
    ) -> Result:
        """Aiming a bow or a bolt spell leaves little attention for anything else."""

aiming: _Aiming

class _Crossbow(Calculator):
    def __call__(self, kind: _Kind21 = ..., rounds: int = ..., attacks: int = ...) -> Result:
        """How many bolts a crossbow gets off."""

crossbow: _Crossbow

class _Mounted(Calculator):
    def __call__(
        self,
        riding: int = ...,
        difficulty: _Difficulty11 = ...,
        ob: int = ...,
        lance: bool = ...,
        stun: int = ...,
        saddle: _Saddle22 = ...,
        *,
        rules: Rulebook = ...,
        **house_rules: Unpack[_HouseRules],
    ) -> Result:
        """A rider must make a Riding maneuver to attack on the move, and another to stay on when stunned."""

mounted: _Mounted

class _MountedRoll(Calculator):
    def __call__(
        self,
        riding: int = ...,
        difficulty: _Difficulty11 = ...,
        ob: int = ...,
        lance: bool = ...,
        db: int = ...,
        at: int = ...,
        size: _Size12 = ...,
        stun: int = ...,
        dice: str | int | Sequence[int] = ...,
        seed: int = ...,
        fumble_range: int = ...,
        ranks: int = ...,
        *,
        rules: Rulebook = ...,
        **house_rules: Unpack[_HouseRules],
    ) -> Result:
        """One pass on horseback. Type the Riding d100, then the attack's, then the damage dice."""

mounted_roll: _MountedRoll

class _ItemDb(Calculator):
    def __call__(self, items: Sequence[Sequence[Any] | Mapping[str, Any]] = ...) -> Result:
        """Bonuses on real armor add up. Of other items, only the best counts."""

item_db: _ItemDb

class _OutlawStat(Calculator):
    def __call__(self, target: int = ...) -> Result:
        """How likely a stat is, and the bonus that it gives."""

outlaw_stat: _OutlawStat

class _OutlawStatsRoll(Calculator):
    def __call__(self, dice: str | int | Sequence[int] = ..., seed: int = ...) -> Result:
        """A new character's six stats and their bonuses."""

outlaw_stats_roll: _OutlawStatsRoll

class _Development(Calculator):
    def __call__(
        self,
        levels: int = ...,
        skills: Sequence[Sequence[Any] | Mapping[str, Any]] = ...,
        *,
        rules: Rulebook = ...,
        **house_rules: Unpack[_HouseRules],
    ) -> Result:
        """One point buys one rank, and every rank is worth the same."""

development: _Development

class _IgnoreStun(Calculator):
    def __call__(self, level: int = ..., stuns: Sequence[int] | str = ...) -> Result:
        """In each fight, a character shrugs off as many rounds of stun as their level."""

ignore_stun: _IgnoreStun

class _OutlawShots(Calculator):
    def __call__(
        self,
        ob: int = ...,
        db: int = ...,
        at: int = ...,
        size: _Size12 = ...,
        gun: _Gun23 = ...,
        shots: int = ...,
        quality: _Quality24 = ...,
        split: Sequence[int] | str = ...,
        fumble_range: int = ...,
        *,
        rules: Rulebook = ...,
        **house_rules: Unpack[_HouseRules],
    ) -> Result:
        """Firing on at a growing penalty, against declaring a split of the OB."""

outlaw_shots: _OutlawShots

class _ShotsRoll(Calculator):
    def __call__(
        self,
        ob: int = ...,
        db: int = ...,
        at: int = ...,
        size: _Size12 = ...,
        gun: _Gun23 = ...,
        shots: int = ...,
        split: bool = ...,
        dice: str | int | Sequence[int] = ...,
        seed: int = ...,
        fumble_range: int = ...,
        ranks: int = ...,
        *,
        rules: Rulebook = ...,
        **house_rules: Unpack[_HouseRules],
    ) -> Result:
        """One round of fire. For each shot in turn, type its d100 and then its damage dice."""

shots_roll: _ShotsRoll

class _OffHand(Calculator):
    def __call__(
        self,
        ob: int = ...,
        off_ob: int = ...,
        db: int = ...,
        at: int = ...,
        size: _Size12 = ...,
        out_of_sight: int = ...,
        fumble_range: int = ...,
        *,
        rules: Rulebook = ...,
        **house_rules: Unpack[_HouseRules],
    ) -> Result:
        """Each hand attacks at its own full OB."""

off_hand: _OffHand

class _SharpShooting(Calculator):
    def __call__(
        self,
        skill: int = ...,
        ob: int = ...,
        db: int = ...,
        at: int = ...,
        size: _Size12 = ...,
        prepared: int = ...,
        unaware: bool = ...,
        still: bool = ...,
        fumble_range: int = ...,
        *,
        rules: Rulebook = ...,
        **house_rules: Unpack[_HouseRules],
    ) -> Result:
        """A maneuver first, which may add its bonus to the shot, or lose the shot."""

sharp_shooting: _SharpShooting

class _SharpShootingRoll(Calculator):
    def __call__(
        self,
        skill: int = ...,
        ob: int = ...,
        db: int = ...,
        at: int = ...,
        size: _Size12 = ...,
        dice: str | int | Sequence[int] = ...,
        seed: int = ...,
        fumble_range: int = ...,
        ranks: int = ...,
        *,
        rules: Rulebook = ...,
        **house_rules: Unpack[_HouseRules],
    ) -> Result:
        """One prepared shot. Type the maneuver's d100, then the attack's, then the damage dice."""

sharp_shooting_roll: _SharpShootingRoll

class _QuickDraw(Calculator):
    def __call__(self, a_bonus: int = ..., b_bonus: int = ...) -> Result:
        """Drawing first is easy. Getting the shot in before the other's is not."""

quick_draw: _QuickDraw

class _QuickDrawRoll(Calculator):
    def __call__(
        self, a_bonus: int = ..., b_bonus: int = ..., dice: str | int | Sequence[int] = ..., seed: int = ...
    ) -> Result:
        """One showdown. Type A's d100, then B's."""

quick_draw_roll: _QuickDrawRoll

class _Reloading(Calculator):
    def __call__(self, bonus: int = ...) -> Result:
        """How many rounds a reload takes. This approximates a table that the kit does not ship."""

reloading: _Reloading

class _ReloadingRoll(Calculator):
    def __call__(self, bonus: int = ..., dice: str | int | Sequence[int] = ..., seed: int = ...) -> Result:
        """One reload. Type a d100 for each round, until the gun is full."""

reloading_roll: _ReloadingRoll

class _TntOdds(Calculator):
    def __call__(
        self, dice: int = ..., *, rules: Rulebook = ..., **house_rules: Unpack[_HouseRules]
    ) -> Result:
        """What a pool of d6s triggers, before any saving roll."""

tnt_odds: _TntOdds

class _SavingRoll(Calculator):
    def __call__(
        self,
        attribute: int = ...,
        level: int = ...,
        *,
        rules: Rulebook = ...,
        **house_rules: Unpack[_HouseRules],
    ) -> Result:
        """The chance to make a Tunnels & Trolls saving roll."""

saving_roll: _SavingRoll

class _SaveRoll(Calculator):
    def __call__(
        self,
        attribute: int = ...,
        level: int = ...,
        dice: str | int | Sequence[int] = ...,
        seed: int = ...,
        *,
        rules: Rulebook = ...,
        **house_rules: Unpack[_HouseRules],
    ) -> Result:
        """One Tunnels & Trolls saving roll, step by step."""

save_roll: _SaveRoll

class _TntExchange(Calculator):
    def __call__(
        self,
        a_dice: int = ...,
        a_adds: int = ...,
        b_rating: int = ...,
        b_dice: int = ...,
        b_adds: int = ...,
        dice: str | int | Sequence[int] = ...,
        seed: int = ...,
        a_armor: int = ...,
        a_con: int = ...,
        a_luck: int = ...,
        b_armor: int = ...,
        b_con: int = ...,
        b_luck: int = ...,
        ally_armor: int = ...,
        *,
        rules: Rulebook = ...,
        **house_rules: Unpack[_HouseRules],
    ) -> Result:
        """One round of combat, through spite, the save, the effect and the bleeding."""

tnt_exchange: _TntExchange
