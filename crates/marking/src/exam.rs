//! Sets the tasks that every program gets.

use std::{collections::HashMap, sync::Arc, time::Duration};

use anyhow::{Result, bail};
use catalog::{AnyGame, Position, Registry, Skill};
use input::BadInput;
use parking_lot::Mutex;
use search::{Control, Move, Outcome};
use serde::{Deserialize, Serialize};

use crate::{
    deal::Deal,
    edition::Edition,
    examiner::{AMPLE_NODES, Examiner},
    search_check::CheckCommand,
    second::{self, Item},
    seeding::Seeding,
    selection, skills,
    task::{Task, WholeGame},
    workers::Workers,
};

/// The nodes for the one position that a user has asked for.
const ONLY_POSITION_NODES: u64 = 4 * AMPLE_NODES;
/// Open boards come after so many plies: early, where a search without a clock takes longest.
const OPEN_BOARD_PLIES: [usize; 3] = [0, 3, 6];
const LARGER_BOARD_PLIES: usize = 5;

/// How much is asked, and how it is chosen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scope {
    /// Which exam it is.
    pub edition: Edition,
    /// Solved positions, for a program that can be given one.
    pub positions: usize,
    /// Whole games where positions will not do, or deals of Tetris.
    pub games: u64,
    /// Seeds the choice.
    pub seed: u64,
    /// How the tasks follow from the seed.
    pub seeding: Seeding,
    /// The time for each move.
    pub time: Duration,
    /// One POSITION to ask in place of all else.
    pub only: Option<String>,
    /// How the search itself is tested on small trees, if it is.
    pub check: Option<CheckCommand>,
}

impl Default for Scope {
    fn default() -> Self {
        Self {
            edition: Edition::default(),
            positions: 50,
            games: 10,
            seed: 0,
            seeding: Seeding::default(),
            time: Duration::from_secs(1),
            only: None,
            check: None,
        }
    }
}

impl Scope {
    /// The most solved positions that may be asked for.
    pub const MOST_POSITIONS: usize = 2000;
    /// The most whole games or deals.
    pub const MOST_GAMES: u64 = 1000;

    fn game_seeds(&self) -> Vec<u64> {
        (0..self.games).map(|number| self.seeding.game_seed(self.seed, number)).collect()
    }

    fn level_game_seeds(&self) -> Vec<u64> {
        (0..self.games).map(|number| self.seeding.level_game_seed(self.seed, number)).collect()
    }
}

/// The kind of program that an exam is set for.
#[derive(Clone, Debug)]
pub struct Candidate {
    /// The PLAYER string, for the commands that reproduce mistakes.
    pub player: String,
    /// The further words of those commands: its settings, and the limits on it.
    pub options: Vec<String>,
    /// Whether it can be given a position. If not, it plays whole games.
    pub takes_position: bool,
    /// Whether it must also cope with the game's larger boards.
    pub takes_any_size: bool,
}

impl Candidate {
    /// A player that takes positions of the one game.
    pub fn named(player: &str) -> Self {
        Self { player: player.to_owned(), options: Vec::new(), takes_position: true, takes_any_size: false }
    }
}

/// A wrong move in a position, which is given by its text.
#[derive(Debug, PartialEq, Eq, Hash)]
struct WrongMove {
    position: String,
    mv: Move,
}

/// The same tasks for every program.
#[derive(Clone, Debug)]
pub struct Exam {
    game: AnyGame,
    candidate: Candidate,
    scope: Scope,
    tasks: Arc<[Task]>,
    /// Kept, since a class makes the same mistakes again and again.
    punishing_lines: Arc<Mutex<HashMap<WrongMove, Vec<Move>>>>,
}

fn open_board(start: &Position, plies: usize, seed: u64) -> Task {
    let mut position = start.clone();
    for mv in start.playout(seed).into_iter().take(plies) {
        position.play(mv);
    }
    Task::OpenBoard(position)
}

fn open_boards(
    registry: &Registry,
    start: &Position,
    candidate: &Candidate,
    seed: u64,
) -> input::Result<Vec<Task>> {
    let mut tasks = Vec::from(OPEN_BOARD_PLIES.map(|plies| open_board(start, plies, seed)));
    if candidate.takes_any_size {
        for larger in &start.facts().larger_games {
            tasks.push(open_board(&registry.board_game(larger)?, LARGER_BOARD_PLIES, seed));
        }
    }
    Ok(tasks)
}

/// The solved positions, and any games that make up for what they cannot show.
fn questions(
    start: &Position,
    scope: &Scope,
    workers: &impl Workers,
    control: &Control,
) -> Result<Vec<Task>> {
    let seed = scope.seeding.selection_seed(scope.seed);
    let mut games = Vec::new();
    let mut tasks: Vec<Task> = match scope.edition {
        Edition::First => {
            let questions = selection::select(start, scope.positions, seed, workers, control)?;
            questions.into_iter().map(Task::Question).collect()
        }
        Edition::Second => {
            let choice = second::choose(start, scope.positions, seed, workers, control)?;
            if choice.lacks_evaluation {
                games = second::games_from_the_middle(start, scope.level_game_seeds(), control)?;
            }
            choice.items.into_iter().map(Task::Item).collect()
        }
    };
    if tasks.is_empty() {
        let cause = format!("no position of {} was found in which the choice matters", start.game());
        bail!(BadInput::new(cause, "grade on a board where lines come about, such as cohcoh:n=5,k=3"));
    }
    tasks.extend(games);
    Ok(tasks)
}

fn only_position(game: &AnyGame, candidate: &Candidate, text: &str, edition: Edition) -> input::Result<Task> {
    let position = match game {
        AnyGame::Board(start) if candidate.takes_position => start.read_unfinished(text)?,
        _ => return Err(BadInput::new("this player cannot be given a position", "leave --position out")),
    };
    let solve = |mut examiner: Examiner| examiner.solve(&position, &position.tactics(), ONLY_POSITION_NODES);
    Ok(match solve(Examiner::large()).or_else(|| solve(Examiner::sharpest())) {
        Some(question) if edition == Edition::First => Task::Question(question),
        Some(question) => Task::Item(Item::alone(question)),
        None => Task::OpenBoard(position),
    })
}

fn whole_games(start: &Position, scope: &Scope, control: &Control) -> Result<Vec<Task>> {
    Ok(match scope.edition {
        Edition::First => scope
            .game_seeds()
            .into_iter()
            .map(|seed| Task::Game(WholeGame::new(start.clone(), seed)))
            .collect(),
        Edition::Second => second::games_from_the_start(start, scope.level_game_seeds(), control)?,
    })
}

impl Exam {
    /// Chooses and solves the tasks. `registry` supplies the game's larger boards.
    pub fn set(
        registry: &Registry,
        game: AnyGame,
        candidate: Candidate,
        scope: Scope,
        workers: &impl Workers,
        control: &Control,
    ) -> Result<Self> {
        let tasks = match (&game, &scope.only) {
            (_, Some(text)) => vec![only_position(&game, &candidate, text, scope.edition)?],
            (AnyGame::Board(start), None) if candidate.takes_position => {
                let mut tasks = questions(start, &scope, workers, control)?;
                tasks.extend(open_boards(registry, start, &candidate, scope.seed)?);
                tasks
            }
            (AnyGame::Board(start), None) => whole_games(start, &scope, control)?,
            (&AnyGame::Tetris(terms), None) => workers
                .map(scope.game_seeds(), |seed| Ok(Task::Deal(Deal::measure(terms, seed, control)?)))?,
        };
        Ok(Self { game, candidate, scope, tasks: tasks.into(), punishing_lines: Arc::default() })
    }

    /// The same tasks for a program that is run in another way, so that its commands are its own.
    pub fn for_candidate(&self, candidate: Candidate) -> Self {
        Self { candidate, ..self.clone() }
    }

    /// The game.
    pub fn game(&self) -> &AnyGame {
        &self.game
    }

    /// Whom it was set for.
    pub fn candidate(&self) -> &Candidate {
        &self.candidate
    }

    /// What it was set from.
    pub fn scope(&self) -> &Scope {
        &self.scope
    }

    pub(crate) fn tasks(&self) -> &[Task] {
        &self.tasks
    }

    /// How many tasks each program gets, with any check of its search.
    pub fn size(&self) -> usize {
        self.tasks.len() + usize::from(self.scope.check.is_some())
    }

    /// How many positions were found, if that is fewer than were wanted.
    pub fn shortfall(&self) -> Option<usize> {
        let found = self.tasks.iter().filter(|task| task.question().is_some()).count();
        let is_short = self.scope.only.is_none() && found > 0 && found < self.scope.positions;
        is_short.then_some(found)
    }

    /// The skills that it can test, from the shallowest, each with its usual weight.
    pub fn skills(&self) -> Vec<Skill> {
        let mut tested = vec![skills::legal(), skills::time()];
        tested.extend(self.tasks.iter().flat_map(Task::skills));
        let blind_spots = match &self.game {
            AnyGame::Board(start) => start.facts().blind_spots.as_slice(),
            AnyGame::Tetris(_) => &[],
        };
        let mut listed = skills::in_order(blind_spots.iter().map(|blind_spot| blind_spot.skill.clone()));
        listed.retain(|skill| tested.iter().any(|other| other.key == skill.key));
        if self.scope.edition == Edition::Second {
            listed = listed.into_iter().map(skills::in_second_exam).collect();
        }
        listed.extend(self.search_skill(&listed));
        listed
    }

    pub(crate) fn has_open_boards(&self) -> bool {
        self.tasks.iter().any(|task| matches!(task, Task::OpenBoard(_)))
    }

    /// Whether a board game's skills are tested by the moves of whole games alone.
    pub(crate) fn marks_moves_of_games(&self) -> bool {
        matches!(self.game, AnyGame::Board(_)) && !self.candidate.takes_position
    }

    /// The tasks as text. Stored answers belong to an exam only if this is unchanged.
    pub fn contents(&self) -> String {
        let texts: Vec<String> = self.tasks.iter().map(Task::text).collect();
        texts.join(";")
    }

    /// Best play after a wrong move, which leads to `result` for its mover.
    pub(crate) fn punishing_line(&self, position: &Position, mv: Move, result: Outcome) -> Vec<Move> {
        let wrong_move = WrongMove { position: position.text(), mv };
        if let Some(line) = self.punishing_lines.lock().get(&wrong_move) {
            return line.clone();
        }
        let line = Examiner::small().punishing_line(position, mv, result);
        self.punishing_lines.lock().insert(wrong_move, line.clone());
        line
    }
}
