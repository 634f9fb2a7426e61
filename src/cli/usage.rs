//! Parses the command line, quoting what was typed short and plain.

use clap::{
    Parser,
    error::{ContextKind, ContextValue},
};

use crate::text::excerpt;

/// Exits on wrong usage, and after the help.
pub fn parse<T: Parser>() -> T {
    T::try_parse().unwrap_or_else(|mut error| {
        for kind in [ContextKind::InvalidValue, ContextKind::InvalidArg, ContextKind::InvalidSubcommand] {
            if let Some(ContextValue::String(typed)) = error.get(kind)
                && excerpt(typed) != *typed
            {
                error.insert(kind, ContextValue::String(excerpt(typed)));
                // A tip would quote it again.
                error.remove(ContextKind::Suggested);
            }
        }
        error.exit()
    })
}
