//! The binary, run as a user runs it.

mod check;
mod check_rules;
mod class;
#[cfg(target_os = "linux")]
mod class_on_cluster;
#[cfg(unix)]
mod closed_terminal;
#[cfg(target_os = "linux")]
mod cluster;
mod combine;
#[cfg(target_os = "linux")]
mod confinement;
mod course;
mod debugging;
mod engine;
mod fair_timing;
mod garbage;
mod graded_search;
#[cfg(target_os = "linux")]
mod gradescope;
mod grading;
mod help;
mod kaggle;
mod ladder;
#[cfg(unix)]
mod long_solves;
mod manual;
mod matches;
mod moves;
mod node_counts;
mod overview;
mod own_games;
mod play;
mod position_lists;
mod program_talk;
mod programs;
mod publish;
mod refusals;
mod released;
mod review;
mod run;
#[cfg(target_os = "linux")]
mod scarcity;
#[cfg(unix)]
mod screens;
mod secrecy;
mod serve;
mod standard_error;
mod starters;
mod study;
#[cfg(unix)]
mod terminal;
mod tetris;
mod tournaments;
mod ugi_referee;
