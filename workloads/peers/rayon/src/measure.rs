use std::time::{Duration, Instant};

const BATCH: Duration = Duration::from_millis(10);
/// Work this long gains nothing from a warm-up.
const LONG_SECONDS: f64 = 0.5;

pub type Work = Box<dyn Fn() -> u128 + Send + Sync>;

/// The mean of a batch of repetitions.
pub struct Measurement {
    pub seconds: f64,
    pub cpu_seconds: f64,
    pub answer: u128,
}

fn cpu_time() -> Duration {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: `time` is valid for the call.
    unsafe { libc::clock_gettime(libc::CLOCK_PROCESS_CPUTIME_ID, &mut time) };
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

/// Doubles the repetitions between readings of the clock, until they fill a batch.
fn repeat(work: &Work) -> Measurement {
    let (cpu_start, start) = (cpu_time(), Instant::now());
    let (mut count, mut answer) = (1u32, work());
    while start.elapsed() < BATCH {
        (0..count).for_each(|_| answer = work());
        count *= 2;
    }
    Measurement {
        seconds: start.elapsed().as_secs_f64() / f64::from(count),
        cpu_seconds: (cpu_time() - cpu_start).as_secs_f64() / f64::from(count),
        answer,
    }
}

pub fn measure(work: &Work, warmup: Option<u64>) -> Measurement {
    for _ in 0..warmup.unwrap_or(0) {
        work();
    }
    let first = repeat(work);
    if warmup.is_some() || first.seconds >= LONG_SECONDS {
        return first;
    }
    repeat(work)
}
