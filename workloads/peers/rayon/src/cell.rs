//! The settings on the command line. One that nobody takes is an error.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// Why nothing was measured, by the exit codes of peers.h.
pub struct Refusal {
    pub exit_code: u8,
    pub message: String,
}

impl Refusal {
    pub fn failed(message: String) -> Self {
        Self { exit_code: 1, message }
    }

    pub fn usage(message: String) -> Self {
        Self { exit_code: 2, message }
    }

    pub fn unsupported(message: String) -> Self {
        Self { exit_code: 3, message }
    }
}

pub struct Cell<'a>(BTreeMap<&'a str, &'a str>);

impl<'a> Cell<'a> {
    pub fn parse(words: &'a [String]) -> Result<Self, Refusal> {
        let mut values = BTreeMap::new();
        for word in words.iter().filter(|word| *word != "threshold=0") {
            match word.split_once('=') {
                Some((name, value)) if !values.contains_key(name) => values.insert(name, value),
                _ => {
                    return Err(Refusal::usage(format!(
                        "{word} is not NAME=VALUE, or repeats a name"
                    )))
                }
            };
        }
        Ok(Self(values))
    }

    pub fn take_optional(&mut self, name: &str) -> Result<Option<u64>, Refusal> {
        let value = self.0.remove(name).map(str::parse).transpose();
        value.map_err(|_| Refusal::usage(format!("{name} must be a whole number")))
    }

    pub fn take(&mut self, name: &str, range: RangeInclusive<u64>) -> Result<u64, Refusal> {
        match self.take_optional(name)? {
            None => Err(Refusal::usage(format!("{name} is missing"))),
            Some(value) if value < *range.start() => {
                Err(Refusal::usage(format!("{name} must be at least {}", range.start())))
            }
            Some(value) if value > *range.end() => {
                Err(Refusal::unsupported(format!("{name} can be at most {}", range.end())))
            }
            Some(value) => Ok(value),
        }
    }

    pub fn take_choice(&mut self, name: &str, choices: &[&str]) -> Result<&'a str, Refusal> {
        let choice = self.0.remove(name).filter(|value| choices.contains(value));
        choice
            .ok_or_else(|| Refusal::usage(format!("{name} must be one of {}", choices.join(", "))))
    }

    pub fn refuse_rest(self) -> Result<(), Refusal> {
        match self.0.keys().next() {
            Some(name) => Err(Refusal::usage(format!("this workload has no setting {name}"))),
            None => Ok(()),
        }
    }
}
