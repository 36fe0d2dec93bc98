//! Expectimax over the network's risks: the player takes the least, and the deal averages them.

use crate::{
    Rules, WIDTH,
    board::Board,
    network::{self, Flanks, HEADROOM, Judge, Network, vectorised},
    piece::{Piece, SHAPES},
    reach::Spots,
    rules::Falling,
};

/// The risk of a lost game: the log of certainty.
pub(crate) const LOST: f32 = 0.0;
/// Shapes rarer than this are left out of the average.
const NEGLIGIBLE: f32 = 0.002;
/// At each choice, this many of the best placements are looked into, if they are within the margin.
const WIDTH_OF_CHOICE: usize = 3;
const MARGIN: f32 = 0.7;

/// The network for the worst case starts its training as the course's network for this deal.
const HARD_DEAL: [f32; SHAPES] = [0.08, 0.37, 0.25, 0.15, 0.15, 0.0, 0.0];

/// What is expected of the pieces to come.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Expectation {
    /// Each shape has this chance.
    Chances([f32; SHAPES]),
    /// Each is the worst that could come.
    Worst,
}

/// A risk for each of a shape's [`Spots`].
pub(crate) type Risks = [f32; 64];

/// A search from one position.
pub(crate) struct Outlook<'a> {
    judge: Judge<'a>,
    rules: Rules,
    expectation: Expectation,
    /// The stacks judged so far.
    pub(crate) nodes: u64,
}

/// The log of a weighted mean of chances that are given by their logs.
fn blend(risks: &[(f32, f32)]) -> f32 {
    let most = risks.iter().fold(f32::MIN, |most, &(_, risk)| most.max(risk));
    let total =
        |term: &dyn Fn(f32) -> f32| risks.iter().map(|&(weight, risk)| weight * term(risk)).sum::<f32>();
    most + (total(&|risk| (risk - most).exp()) / total(&|_| 1.0)).ln()
}

pub(crate) fn least(risks: &Risks, spots: Spots) -> Option<usize> {
    spots.indexes().min_by(|&a, &b| risks[a].total_cmp(&risks[b]))
}

impl Expectation {
    /// The network for these rules and this expectation.
    pub(crate) fn network(self, rules: Rules) -> &'static Network {
        match self {
            Self::Worst => &network::HOSTILE,
            Self::Chances(_) if rules.classic => &network::CLASSIC,
            Self::Chances(_) => &network::COURSE,
        }
    }

    /// Only the course's network has learned more than one deal.
    pub(crate) fn context(self, rules: Rules) -> [f32; network::CONTEXT] {
        match self {
            Self::Chances(shares) if !rules.classic => network::context(&shares),
            Self::Worst => network::context(&HARD_DEAL),
            Self::Chances(_) => network::context(&[0.0; SHAPES]),
        }
    }
}

impl<'a> Outlook<'a> {
    pub(crate) fn new(network: &'a Network, rules: Rules, expectation: Expectation, board: &Board) -> Self {
        // On a board taller than the network knows, it is shown a ceiling that is never far off.
        let ceiling = rules.height.min(HEADROOM.max(board.top() + 8));
        let judge = vectorised(
            #[inline(always)]
            || network.judge(&expectation.context(rules), ceiling),
        );
        Self { judge, rules, expectation, nodes: 0 }
    }

    #[inline(always)]
    fn risk_at(&self, flanks: &Flanks, board: &Board, rest: Falling) -> f32 {
        if rest.top > self.rules.height {
            return LOST;
        }
        let mut after = *board;
        let changed =
            if rest.lock(&mut after) == 0 { rest.column..rest.column + rest.piece.width() } else { 0..WIDTH };
        // However bad it looks, playing on is better than losing.
        self.judge.risk(flanks, &after, changed).min(LOST - 0.001)
    }

    /// The network's own risk for each place of rest.
    pub(crate) fn glance(&mut self, board: &Board, rests: &[Falling]) -> Vec<f32> {
        self.nodes += rests.len() as u64;
        let mut risks = vec![LOST; rests.len()];
        vectorised(
            #[inline(always)]
            || {
                let flanks = self.judge.flanks(board);
                for (risk, &rest) in risks.iter_mut().zip(rests) {
                    *risk = self.risk_at(&flanks, board, rest);
                }
            },
        );
        risks
    }

    /// For each of `shapes`, its free spots and the network's risk for the drop from each.
    pub(crate) fn survey(&mut self, board: &Board, shapes: &[usize], risks: &mut [(Spots, Risks)]) {
        vectorised(
            #[inline(always)]
            || {
                let flanks = self.judge.flanks(board);
                for (&shape, (spots, risks)) in shapes.iter().zip(&mut *risks) {
                    *spots = Spots::free(shape, board, self.rules);
                    for index in spots.indexes() {
                        risks[index] = self.risk_at(
                            &flanks,
                            board,
                            Spots::piece_at(index, shape, self.rules).dropped(board),
                        );
                    }
                }
            },
        );
        self.nodes +=
            risks[..shapes.len()].iter().map(|(spots, _)| u64::from(spots.0.count_ones())).sum::<u64>();
    }

    /// The risk of the best drop from `spots`, with `depth` more pieces looked at after it.
    fn choice(&mut self, board: &Board, shape: usize, mut spots: Spots, risks: &Risks, depth: u32) -> f32 {
        let Some(first) = least(risks, spots).map(|index| risks[index]) else { return LOST };
        if depth == 0 || first == LOST {
            return first;
        }
        let mut best = LOST;
        for _ in 0..WIDTH_OF_CHOICE {
            let Some(index) = least(risks, spots).filter(|&index| risks[index] < LOST.min(first + MARGIN))
            else {
                break;
            };
            spots.0 ^= 1 << index;
            let mut after = *board;
            Spots::piece_at(index, shape, self.rules).dropped(board).lock(&mut after);
            best = best.min(self.unknown_piece(&after, depth - 1));
        }
        best
    }

    /// The risk when one of `pieces`, all of one shape, is about to enter at a random column.
    pub(crate) fn entering(
        &mut self,
        board: &Board,
        pieces: &[Piece],
        (free, risks): &(Spots, Risks),
        depth: u32,
    ) -> f32 {
        let shape = pieces[0].shape();
        if *free == Spots::all(shape) {
            return self.choice(board, shape, *free, risks, depth);
        }
        // A tall stack parts the entry row, and what can be reached depends on where the piece enters.
        let mut regions: Vec<(Spots, f32)> = Vec::new();
        for &piece in pieces {
            let columns = WIDTH - piece.width();
            for column in 0..columns {
                let region = free.reached_from(shape, Spots::index(piece, column));
                match regions.iter_mut().find(|(known, _)| *known == region) {
                    Some((_, weight)) => *weight += 1.0 / columns as f32,
                    None => regions.push((region, 1.0 / columns as f32)),
                }
            }
        }
        let risk =
            |&(region, weight): &(Spots, f32)| (weight, self.choice(board, shape, region, risks, depth));
        blend(&regions.iter().map(risk).collect::<Vec<_>>())
    }

    /// The risk when `piece` comes next, with `depth` more pieces looked at after it.
    pub(crate) fn known_piece(&mut self, board: &Board, piece: Piece, depth: u32) -> f32 {
        let mut survey = [(Spots(0), [LOST; 64])];
        self.survey(board, &[piece.shape()], &mut survey);
        self.entering(board, &[piece], &survey[0], depth)
    }

    /// The risk if each of `shapes` comes next, in any orientation.
    pub(crate) fn each_shape(&mut self, board: &Board, shapes: &[usize], depth: u32) -> [f32; SHAPES] {
        let (mut surveys, mut risks) = ([(Spots(0), [LOST; 64]); SHAPES], [f32::MIN; SHAPES]);
        self.survey(board, shapes, &mut surveys);
        for (&shape, survey) in shapes.iter().zip(&surveys) {
            let pieces: [Piece; 4] = std::array::from_fn(|turns| Piece::new(shape, turns));
            risks[shape] = self.entering(board, &pieces[..Piece::orientations(shape).count()], survey, depth);
        }
        risks
    }

    /// The risk before the next piece is known, with `depth` more pieces looked at after that one.
    pub(crate) fn unknown_piece(&mut self, board: &Board, depth: u32) -> f32 {
        let (mut shapes, mut count) = ([0; SHAPES], 0);
        for shape in 0..self.rules.shapes() {
            shapes[count] = shape;
            count += usize::from(
                !matches!(self.expectation, Expectation::Chances(shares) if shares[shape] < NEGLIGIBLE),
            );
        }
        let risks = self.each_shape(board, &shapes[..count], depth);
        match self.expectation {
            Expectation::Worst => risks.into_iter().fold(f32::MIN, f32::max),
            Expectation::Chances(shares) => {
                blend(&shapes.map(|shape| (shares[shape], risks[shape]))[..count])
            }
        }
    }
}
