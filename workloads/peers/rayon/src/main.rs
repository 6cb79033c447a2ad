//! The `rayon` peer. peers.h describes its command line.

mod cell;
mod measure;
mod workloads;

use cell::{Cell, Refusal};
use measure::{measure, Work};
use std::process::ExitCode;
use workloads::{fib, nqueens, range_sum, skynet};

/// A worker that waits in a join runs stolen tasks on top of it.
const STACK_BYTES: usize = 64 << 20;

fn work_of(name: &str, cell: &mut Cell) -> Result<Work, Refusal> {
    let mut take_sizes =
        |max_size| Ok((cell.take("size", 1..=max_size)?, cell.take("threshold", 1..=u64::MAX)?));
    Ok(match name {
        "fib" => {
            let (size, threshold) = take_sizes(92)?;
            Box::new(move || fib(size, threshold).into())
        }
        "nqueens" => {
            let (size, threshold) = take_sizes(27)?;
            Box::new(move || nqueens(size, threshold).into())
        }
        "skynet" => {
            let (size, threshold) = take_sizes(4_000_000_000)?;
            Box::new(move || skynet(0, size, threshold).into())
        }
        "range-sum" => {
            let (size, threshold) = take_sizes(100_000_000_000_000)?;
            let is_vector = cell.take_choice("leaf", &["vector", "scalar"])? == "vector";
            Box::new(move || range_sum(1, size, threshold, is_vector))
        }
        _ => return Err(Refusal::unsupported(format!("there is no workload {name}"))),
    })
}

fn respond(words: &[String]) -> Result<String, Refusal> {
    let (name, settings) = words.split_first().ok_or_else(|| {
        Refusal::usage("usage: rayon WORKLOAD threads=N size=N NAME=VALUE...".into())
    })?;
    if name == "--version" {
        return Ok(env!("PEER_VERSION").into());
    }
    let mut cell = Cell::parse(settings)?;
    let work = work_of(name, &mut cell)?;
    let threads = cell.take("threads", 1..=rayon::max_num_threads() as u64)?;
    let warmup = cell.take_optional("warmup")?;
    cell.refuse_rest()?;

    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(threads as usize)
        .stack_size(STACK_BYTES)
        .build()
        .map_err(|error| Refusal::failed(format!("starting the pool: {error}")))?;
    let result = pool.install(|| measure(&work, warmup));
    Ok(format!(
        "heist: seconds={:e} cpu_seconds={:e} answer={}",
        result.seconds, result.cpu_seconds, result.answer
    ))
}

fn main() -> ExitCode {
    let words: Vec<String> = std::env::args().skip(1).collect();
    match respond(&words) {
        Ok(line) => {
            println!("{line}");
            ExitCode::SUCCESS
        }
        Err(refusal) => {
            eprintln!("rayon: {}", refusal.message);
            refusal.exit_code.into()
        }
    }
}
