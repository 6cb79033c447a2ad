//! The same trees as in workloads/, with `join` for a fork.

use rayon::join;

pub fn fib(n: u64, threshold: u64) -> u64 {
    if n <= threshold {
        return if n < 2 { n } else { fib_plain(n) };
    }
    let (left, right) = join(|| fib(n - 1, threshold), || fib(n - 2, threshold));
    left + right
}

fn fib_plain(n: u64) -> u64 {
    if n < 2 {
        return opaque(n);
    }
    fib_plain(n - 1) + fib_plain(n - 2)
}

/// Costs no instruction, but keeps the compiler from merging calls or making a loop a formula.
fn opaque(mut value: u64) -> u64 {
    // SAFETY: the template is only a comment.
    unsafe {
        std::arch::asm!("/* {0} */", inout(reg) value, options(nomem, nostack, preserves_flags))
    };
    value
}

/// `nqueens_board` of leaves/nqueens.h.
#[repr(C)]
#[derive(Clone, Copy)]
struct Board {
    open: u32,
    left: u32,
    right: u32,
    rows: i32,
}

#[link(name = "heist_leaves", kind = "static")]
#[allow(improper_ctypes)] // older compilers warn of any u128; as a result it is two registers
extern "C" {
    fn nqueens_count(board: Board) -> u64;
    fn sum_range(first: u64, count: u64) -> u128;
    fn sum_range_scalar(first: u64, count: u64) -> u128;
}

pub fn nqueens(size: u64, threshold: u64) -> u64 {
    let empty = Board { open: (1 << size) - 1, left: 0, right: 0, rows: size as i32 };
    fill(empty, threshold.min(size) as i32)
}

fn fill(board: Board, threshold: i32) -> u64 {
    if board.rows <= threshold {
        // SAFETY: a pure function of a board with at least one row.
        return unsafe { nqueens_count(board) };
    }
    match board.open & !(board.left | board.right) {
        0 => 0,
        safe => place(board, safe, threshold),
    }
}

/// A chain of joins needs no heap, as a scope's tasks do, and no splitting, as an iterator does.
fn place(board: Board, safe: u32, threshold: i32) -> u64 {
    let queen = safe & safe.wrapping_neg();
    let next = Board {
        open: board.open ^ queen,
        left: (board.left | queen) << 1,
        right: (board.right | queen) >> 1,
        rows: board.rows - 1,
    };
    if safe == queen {
        return fill(next, threshold);
    }
    let (here, others) = join(|| fill(next, threshold), || place(board, safe ^ queen, threshold));
    here + others
}

const WAYS: u64 = 10;

pub fn skynet(first: u64, count: u64, threshold: u64) -> u64 {
    if count <= threshold {
        return (first..first + count).fold(0, |total, index| opaque(total + index));
    }
    let (each, longer) = (count / WAYS, count % WAYS);
    let part =
        |i: u64| skynet(first + i * each + i.min(longer), each + u64::from(i < longer), threshold);
    sum_parts(0, count.min(WAYS), &part)
}

fn sum_parts(first: u64, count: u64, part: &(impl Fn(u64) -> u64 + Sync)) -> u64 {
    if count == 1 {
        return part(first);
    }
    let half = count / 2;
    let (lower, upper) =
        join(|| sum_parts(first, half, part), || sum_parts(first + half, count - half, part));
    lower + upper
}

pub fn range_sum(first: u64, count: u64, threshold: u64, is_vector: bool) -> u128 {
    if count <= threshold {
        let leaf = if is_vector { sum_range } else { sum_range_scalar };
        // SAFETY: a pure function of two numbers.
        return unsafe { leaf(first, count) };
    }
    let half = count / 2;
    let (lower, upper) = join(
        || range_sum(first, half, threshold, is_vector),
        || range_sum(first + half, count - half, threshold, is_vector),
    );
    lower + upper
}
