//! A picture as plain data.
