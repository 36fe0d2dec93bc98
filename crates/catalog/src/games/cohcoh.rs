use cohcoh::{Grid, Heuristic, Packed, Position, Size, Wide};
use search::{Move, Notation, Sight};

use crate::{Gesture, Picture, listed::Listed, position::erase};

pub(super) fn start(options: &str) -> input::Result<crate::Position> {
    let size = Size::parse(options)?;
    Ok(if size.is_small() {
        erase(Position::<Packed>::start(size))
    } else {
        erase(Position::<Wide>::start(size))
    })
}

impl<G: Grid> Listed for Position<G> {
    type Heuristic = Heuristic;

    const SIDES: [&'static str; 2] = ["White", "Black"];

    const LEVELS: [Sight; 4] = [
        Sight { depth: 1, noise: 100, cap: 10 },
        Sight { depth: 1, noise: 20, cap: 1000 },
        Sight { depth: 2, noise: 6, cap: 15_000 },
        Sight { depth: 5, noise: 0, cap: 15_000 },
    ];

    const MOVE_SHAPE: &'static str = r"-?\b[0-9]+[ ,]+-?[0-9]+\b";

    fn call_arguments(&self) -> Vec<String> {
        vec![self.size().n().to_string(), self.size().k().to_string(), self.text()]
    }

    fn call_answer(&self, line: &str) -> Option<input::Result<Move>> {
        self.parse_new_board(input::words(line).last()?)
    }

    fn game(&self) -> String {
        self.size().to_string()
    }

    fn read(&self, text: &str) -> input::Result<Self> {
        Self::parse(self.size(), text)
    }

    fn picture(&self) -> Picture {
        let n = self.size().n();
        let squares = (0..n * n).map(|cell| self.marble(cell).into()).collect();
        Picture {
            width: n,
            squares,
            decisive: self.lines().concat(),
            letters: ['w', 'b'],
            gravity: false,
            wraps: false,
        }
    }

    fn gesture(&self, mv: Move) -> Gesture {
        Gesture::on(mv.0.into())
    }
}
