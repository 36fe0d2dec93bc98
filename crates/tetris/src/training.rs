//! Learns a network by fitted value iteration. The same seed gives the same weights.
//!
//! Many games are played side by side without a preview. The risk of each stack they meet is moved
//! toward what looking one piece ahead says of it, so knowledge spreads down from the lost games.

mod optimiser;

use rand::{Rng, SeedableRng, seq::IteratorRandom};
use rand_pcg::Pcg64Mcg;

use self::optimiser::{Lesson, Optimiser};
use crate::{
    Rules,
    board::Board,
    network::{self, Network, OFFSETS, OUTPUTS},
    outlook::{Expectation, LOST, Outlook, least},
    piece::SHAPES,
    reach::Spots,
};

const GAMES_AT_ONCE: usize = 256;
/// A game starts again after this many pieces, so that easy deals do not take all the time.
const LONGEST_GAME: u32 = 250;
/// How many recent lessons are kept. A batch of them is studied each time that so many are new.
const MEMORY: usize = 1 << 16;
const BATCH: usize = 256;
const NEW_LESSONS: usize = 64;
/// The size of a step at the start. It falls evenly to almost nothing.
const RATE: f32 = 0.001;
/// The most that a game's clumsiness can be.
const CLUMSIEST: f32 = 0.05;
/// What the log of the chance of losing falls by for each piece that the loss is put off. With less,
/// all of a hard deal's stacks look equally lost.
const DISCOUNT: f32 = 0.05;
const HOSTILE_DISCOUNT: f32 = 0.15;

/// What a network is trained for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// The course's rules, under any weights.
    Course,
    /// Classic rules.
    Classic,
    /// The course's rules against the adversary.
    Hostile,
}

struct Practice {
    rules: Rules,
    expectation: Expectation,
    board: Board,
    pieces: u32,
    /// The chance of a random drop, which leads to the bad stacks that good play would seldom see.
    clumsiness: f32,
}

/// Weights that are real numbers, so no deal that is measured on was trained on. Games are lost
/// where I is rare and Z is common, so that is the usual case.
fn random_shares(rng: &mut impl Rng) -> [f32; SHAPES] {
    let (mut weights, power) = ([0.0; SHAPES], rng.random_range(1..=2));
    while weights.iter().sum::<f32>() < 0.1 {
        weights[..5].fill_with(|| if rng.random_bool(0.15) { 0.0 } else { rng.random::<f32>().powi(power) });
        weights[0] *= [0.0, 0.0, 0.2, 0.4, 1.0][rng.random_range(0..5_u8) as usize];
        weights[1] *= [1.0, 1.0, 2.0, 4.0][rng.random_range(0..4_u8) as usize];
    }
    weights.map(|weight| weight / weights.iter().sum::<f32>())
}

impl Practice {
    fn new(subject: Subject, rng: &mut impl Rng) -> Self {
        let (rules, expectation) = match subject {
            Subject::Course => (Rules::COURSE, Expectation::Chances(random_shares(rng))),
            Subject::Hostile => (Rules::COURSE, Expectation::Worst),
            Subject::Classic => {
                let height = if rng.random_bool(0.85) { 10 } else { rng.random_range(11..=20_u8).into() };
                (Rules { classic: true, height, ..Rules::COURSE }, Expectation::Chances([1.0 / 7.0; SHAPES]))
            }
        };
        Self {
            rules,
            expectation,
            board: Board::default(),
            pieces: 0,
            clumsiness: CLUMSIEST * rng.random::<f32>().powi(2),
        }
    }

    /// What looking one piece ahead says of the stack.
    fn lesson(&self, outlook: &mut Outlook) -> Lesson {
        // A small risk for height itself keeps the stack low where topping out is too far off to see.
        let room = (self.rules.height - self.board.top()) as f32;
        let for_height = (-4.0 - 2.0 * room).max(-16.0 - 0.3 * room);
        let ahead = outlook.unknown_piece(&self.board, 0);
        let discount = if self.expectation == Expectation::Worst { HOSTILE_DISCOUNT } else { DISCOUNT };
        let risk = ((ahead - discount).exp() + for_height.exp()).ln();
        let (inputs, context) =
            (network::inputs(&self.board, self.rules.height), self.expectation.context(self.rules));
        Lesson { inputs, context, risk }
    }

    /// Plays a piece, and says whether the game goes on.
    fn advance(&mut self, outlook: &mut Outlook, rng: &mut impl Rng) -> bool {
        let shape = match self.expectation {
            Expectation::Chances(shares) => {
                let ticket = rng.random::<f32>();
                (1..self.rules.shapes())
                    .filter(|&shape| shares[..shape].iter().sum::<f32>() <= ticket)
                    .count()
            }
            // A lax dealer lets tidy stacks come about, which the adversary must learn to break.
            Expectation::Worst if rng.random::<f32>() < self.clumsiness * 15.0 => {
                rng.random_range(0..5_u8).into()
            }
            Expectation::Worst => {
                let harm = outlook.each_shape(&self.board, &[0, 1, 2, 3, 4], 0);
                (0..5).max_by(|&a, &b| harm[a].total_cmp(&harm[b])).unwrap_or_default()
            }
        };
        let mut survey = [(Spots(0), [LOST; 64])];
        outlook.survey(&self.board, &[shape], &mut survey);
        let [(spots, mut risks)] = survey;
        spots.indexes().for_each(|index| risks[index] += 4.0 * self.clumsiness * rng.random::<f32>());
        let index = if rng.random::<f32>() < self.clumsiness {
            spots.indexes().choose(rng)
        } else {
            least(&risks, spots)
        };
        let rest = index.map(|index| Spots::piece_at(index, shape, self.rules).dropped(&self.board));
        self.pieces += 1;
        rest.filter(|rest| rest.top <= self.rules.height).map(|rest| rest.lock(&mut self.board)).is_some()
            && self.pieces < LONGEST_GAME
    }
}

/// Trains on `lessons` stacks, from the network in `start` or from chance, and returns the contents of
/// the network's file. `report` hears the mean squared error after each twentieth of the work.
pub fn train(
    subject: Subject,
    start: Option<&[u8]>,
    seed: u64,
    lessons: usize,
    mut report: impl FnMut(f32),
) -> Vec<u8> {
    let (mut rng, mut network) = (Pcg64Mcg::seed_from_u64(seed), Network::read(&[]));
    for (index, row) in network.rows[..=OUTPUTS].iter_mut().enumerate() {
        row.0.fill_with(|| rng.random_range(-1.0..1.0) * if index == OUTPUTS { 0.2 } else { 0.05 });
    }
    network.rows[OFFSETS].0[0] = -3.0;
    let (mut network, mut optimiser) = (start.map_or(network, Network::read), Optimiser::new());
    let mut games: Vec<Practice> = (0..GAMES_AT_ONCE).map(|_| Practice::new(subject, &mut rng)).collect();
    let (mut memory, mut squares, period) = (Vec::<Lesson>::new(), 0.0, lessons.div_ceil(20));
    for number in 0..lessons {
        let game = &mut games[number % GAMES_AT_ONCE];
        let mut outlook = Outlook::new(&network, game.rules, game.expectation, &game.board);
        let lesson = game.lesson(&mut outlook);
        if !game.advance(&mut outlook, &mut rng) {
            // A deal that was lost is usually tried again, so that the hard ones get the time.
            let lost = (game.pieces < LONGEST_GAME && rng.random_bool(0.8)).then_some(game.expectation);
            *game = Practice::new(subject, &mut rng);
            game.expectation = lost.unwrap_or(game.expectation);
        }
        match memory.get_mut(number % MEMORY) {
            Some(oldest) => *oldest = lesson,
            None => memory.push(lesson),
        }
        if (number + 1) % NEW_LESSONS == 0 {
            let batch = (0..BATCH).map(|_| &memory[rng.random_range(0..memory.len() as u32) as usize]);
            let rate = RATE * (1.02 - number as f32 / lessons as f32);
            squares +=
                f64::from(optimiser.study(&mut network, batch, rate)) * NEW_LESSONS as f64 / BATCH as f64;
        }
        if (number + 1) % period == 0 {
            report((std::mem::take(&mut squares) / period as f64) as f32);
        }
    }
    network.to_bytes()
}
