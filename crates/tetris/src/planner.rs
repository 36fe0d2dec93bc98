//! The computer player: every drop that the keys can reach, judged after the preview's best drop.

use crate::{Board, Command, Falling, View, board::WIDTH, eval};

const TOPPED_OUT: i32 = -1_000_000;

/// The places that commands can reach, in order of distance, each with its last step.
struct Reach {
    places: Vec<(Falling, Option<(usize, Command)>)>,
}

impl Reach {
    fn from(start: Falling, board: &Board) -> Self {
        let mut places = Vec::with_capacity(4 * WIDTH);
        let mut seen = [[false; WIDTH]; 4];
        let mut first_visit = |at: &Falling| !std::mem::replace(&mut seen[at.piece.turns()][at.column], true);
        places.extend(start.fitting(board).filter(&mut first_visit).map(|start| (start, None)));
        let mut index = 0;
        while let Some(&(at, _)) = places.get(index) {
            for command in [Command::Left, Command::Right, Command::Turn] {
                places.extend(
                    at.steered(command, board)
                        .filter(&mut first_visit)
                        .map(|to| (to, Some((index, command)))),
                );
            }
            index += 1;
        }
        Self { places }
    }

    /// The best drop's worth and index, with `judge` valuing the stack that it leaves.
    fn best(&self, board: &Board, judge: impl Fn(&Board) -> i32) -> Option<(i32, usize)> {
        let worth = |at: Falling| {
            let (landed, mut after) = (at.dropped(board), *board);
            eval::of_landing(landed, landed.lock(&mut after)) + judge(&after)
        };
        self.places.iter().enumerate().map(|(index, &(at, _))| (worth(at), index)).max()
    }

    fn commands(&self, index: usize) -> Vec<Command> {
        let steps = std::iter::successors(self.places[index].1, |&(previous, _)| self.places[previous].1);
        let mut commands: Vec<Command> = steps.map(|(_, command)| command).collect();
        commands.reverse();
        commands
    }
}

/// The commands for the falling piece.
pub fn plan(view: &View) -> Vec<Command> {
    let preview = Falling { piece: view.next, row: 0, column: (WIDTH - view.next.width()) / 2 };
    let after_preview = |board: &Board| {
        // The preview may enter in any column, so each blocked entry is a share of defeat.
        let entries = WIDTH - view.next.width();
        let blocked =
            (0..entries).filter(|&column| Falling { column, ..preview }.fitting(board).is_none()).count();
        let best = Reach::from(preview, board).best(board, eval::of_stack);
        best.map_or(TOPPED_OUT, |(worth, _)| worth) + TOPPED_OUT * blocked as i32 / entries as i32
    };
    let reach = Reach::from(view.falling, &view.board);
    reach.best(&view.board, after_preview).map_or_else(Vec::new, |(_, index)| reach.commands(index))
}
