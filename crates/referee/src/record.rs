use catalog::{Position, Verdict};
use search::{Move, Side, Symmetry};

use crate::{DrawRules, Ending, Reason};

/// A game so far: where it started, who plays, and the moves.
#[derive(Clone, Debug)]
pub struct Record {
    /// The first and the second side's players.
    pub names: [String; 2],
    start: Position,
    moves: Vec<Move>,
    position: Position,
    /// In a game with cycles, the key of every earlier position.
    earlier: Vec<u128>,
    /// An ending that the referee declared.
    pub(crate) ruling: Option<Ending>,
}

impl Record {
    /// A game between two people that has yet to begin.
    pub fn new(start: Position) -> Self {
        let names = Side::BOTH.map(|_| "human".to_owned());
        Self { names, position: start.clone(), start, moves: Vec::new(), earlier: Vec::new(), ruling: None }
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The moves made.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The position now.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The position after the first `plies` moves.
    pub fn position_after(&self, plies: usize) -> Position {
        let mut position = self.start.clone();
        self.moves[..plies].iter().for_each(|&mv| position.play(mv));
        position
    }

    /// Makes a legal move.
    pub fn play(&mut self, mv: Move) {
        self.earlier.extend(self.position.repetition_key());
        self.position.play(mv);
        self.moves.push(mv);
    }

    /// Goes back to the position after the first `plies` moves, and reopens the game.
    pub fn rewind(&mut self, plies: usize) {
        self.position = self.position_after(plies);
        self.moves.truncate(plies);
        self.earlier.truncate(plies);
        self.ruling = None;
    }

    /// The whole game turned, or `None` if it lacks that symmetry.
    pub fn image(&self, symmetry: Symmetry) -> Option<Self> {
        let mut image =
            Self { names: self.names.clone(), ruling: self.ruling, ..Self::new(self.start.image(symmetry)?) };
        self.moves.iter().for_each(|&mv| image.play(self.start.move_image(mv, symmetry)));
        Some(image)
    }

    /// Calls the game a draw if it can cycle and `rules` say that it has gone on long enough.
    pub fn apply(&mut self, rules: DrawRules) {
        let Some(key) = self.position.repetition_key().filter(|_| self.ending().is_none()) else { return };
        let reason =
            if 1 + self.earlier.iter().filter(|&&earlier| earlier == key).count() >= rules.repetitions {
                Reason::Repetition
            } else if self.moves.len() >= rules.max_plies {
                Reason::Length
            } else {
                return;
            };
        self.ruling = Some(Ending { verdict: Verdict::Drawn, reason });
    }

    /// Ends the game, unless its own rules have.
    pub fn declare(&mut self, ending: Ending) {
        self.ruling = self.position.verdict().is_none().then_some(ending);
    }

    /// Ends the game against `side`.
    pub fn forfeit(&mut self, side: Side, reason: Reason) {
        self.declare(Ending { verdict: Verdict::Won(side.other()), reason });
    }

    /// The ending that the referee declared, which the moves do not show.
    pub fn ruling(&self) -> Option<Ending> {
        self.ruling
    }

    /// How the game ended, or `None` while it goes on.
    pub fn ending(&self) -> Option<Ending> {
        self.position.verdict().map(|verdict| Ending { verdict, reason: Reason::Rules }).or(self.ruling)
    }

    /// The ending as a sentence.
    pub fn ending_text(&self) -> Option<String> {
        let (Ending { verdict, reason }, name) = (self.ending()?, |side| self.start.side_name(side));
        Some(match (verdict, reason) {
            (Verdict::Drawn, Reason::Repetition) => "Draw by repetition.".to_owned(),
            (Verdict::Drawn, Reason::Length) => format!("Draw after {} plies.", self.moves.len()),
            (Verdict::Drawn, _) => "Draw.".to_owned(),
            (Verdict::Won(side), Reason::Rules) => format!("{} wins.", name(side)),
            (Verdict::Won(side), _) => {
                format!("{} wins: {} forfeits ({}).", name(side), name(side.other()), reason.name())
            }
        })
    }
}
