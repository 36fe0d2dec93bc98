//! A record of the real alpha-beta search, for showing it to a student.

use crate::{Evaluator, Game, Limits, Move, Score, Stopped, alphabeta::alphabeta, walk::Walk};

/// Watches alpha-beta step by step. Scores are for the side to move in the node concerned.
pub(crate) trait Observer {
    /// The search steps down by `mv`, with this (alpha, beta) window.
    fn enter(&mut self, _mv: Move, _window: (Score, Score)) -> Result<(), Stopped> {
        Ok(())
    }

    /// The node last entered returns `value`.
    fn leave(&mut self, _value: Score) {}

    /// The current node is cut off with these moves untried.
    fn cut(&mut self, _skipped: &[Move]) {}
}

/// Nobody is watching, and the calls compile to nothing.
impl Observer for () {}

/// A position that the search visited. As in a textbook, all scores are for MAX, who moves at the root.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TraceNode {
    /// The move that led here; `None` at the root.
    pub mv: Option<Move>,
    /// Alpha and beta on entry.
    pub window: (Score, Score),
    /// What the search returned. At or outside the window, that is only a bound on an inner node.
    pub value: Score,
    /// The positions visited from here, in order.
    pub children: Vec<TraceNode>,
    /// The moves that a cut left untried.
    pub skipped: Vec<Move>,
}

/// An alpha-beta search and its tree.
#[derive(Clone, Debug)]
pub struct Trace {
    /// The root of the tree.
    pub root: TraceNode,
    /// The move chosen.
    pub best: Move,
    /// The positions visited.
    pub nodes: u64,
}

struct Recorder {
    /// The nodes from the root to the current one.
    path: Vec<TraceNode>,
    room: usize,
}

impl Recorder {
    fn open(&mut self, mv: Option<Move>, (alpha, beta): (Score, Score)) {
        let window = if self.path.len().is_multiple_of(2) { (alpha, beta) } else { (-beta, -alpha) };
        self.path.push(TraceNode {
            mv,
            window,
            value: Score::DRAW,
            children: Vec::new(),
            skipped: Vec::new(),
        });
    }

    fn close(&mut self, value: Score) -> TraceNode {
        let node = self.path.pop().expect("a node is left only after it is entered");
        TraceNode { value: if self.path.len().is_multiple_of(2) { value } else { -value }, ..node }
    }

    fn current(&mut self) -> &mut TraceNode {
        self.path.last_mut().expect("the root stays open")
    }
}

impl Observer for Recorder {
    fn enter(&mut self, mv: Move, window: (Score, Score)) -> Result<(), Stopped> {
        self.room = self.room.checked_sub(1).ok_or(Stopped)?;
        self.open(Some(mv), window);
        Ok(())
    }

    fn leave(&mut self, value: Score) {
        let node = self.close(value);
        self.current().children.push(node);
    }

    fn cut(&mut self, skipped: &[Move]) {
        self.room = self.room.saturating_sub(skipped.len() / 16);
        self.current().skipped = skipped.to_vec();
    }
}

/// Runs alpha-beta on an unfinished game. Gives `None` if the tree outgrows `most_nodes`.
pub fn trace<G: Game>(
    game: &G,
    evaluator: &impl Evaluator<G>,
    depth: u32,
    ordering: bool,
    most_nodes: usize,
) -> Option<Trace> {
    let window = (-Score::INFINITY, Score::INFINITY);
    let mut walk = Walk::new(game, evaluator, &Limits::depth(depth));
    let mut recorder = Recorder { path: Vec::new(), room: most_nodes };
    recorder.open(None, window);
    let (value, best) = alphabeta(&mut walk, depth, window, ordering, &mut recorder).ok()?;
    Some(Trace { root: recorder.close(value), best: best?, nodes: walk.clock.nodes() })
}
