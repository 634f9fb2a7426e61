//! Parses the command line. Error messages quote only a short, harmless excerpt of what was typed.

use clap::{
    Parser,
    error::{ContextKind, ContextValue},
};

use crate::text::excerpt;

/// Parses the arguments. On wrong usage or `--help`, it prints a message and exits.
pub fn parse<T: Parser>() -> T {
    T::try_parse().unwrap_or_else(|mut error| {
        for kind in [ContextKind::InvalidValue, ContextKind::InvalidArg, ContextKind::InvalidSubcommand] {
            if let Some(ContextValue::String(typed)) = error.get(kind)
                && excerpt(typed) != *typed
            {
                error.insert(kind, ContextValue::String(excerpt(typed)));
                // Remove clap's tip, which would quote the typed text in full.
                error.remove(ContextKind::Suggested);
            }
        }
        error.exit()
    })
}
