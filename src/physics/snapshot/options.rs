//! Options are saved by name, so that a release can add one without a new version of the format.

use super::{Reader, Writer};
use crate::{OptionValue, Options, Result};

impl Writer {
    pub fn options<T: Options>(&mut self, options: &T) {
        self.count(T::specs().len());
        for spec in T::specs() {
            self.option(spec.name, (spec.get)(options));
        }
    }

    #[inline(never)]
    fn option(&mut self, name: &str, value: OptionValue) {
        self.list(name.as_bytes());
        match value {
            OptionValue::Unset => self.count(0),
            OptionValue::Flag(flag) => {
                self.count(1);
                self.flag(flag);
            }
            OptionValue::Number(number) => {
                self.count(2);
                self.put(number);
            }
            OptionValue::Name(name) => {
                self.count(3);
                self.list(name.as_bytes());
            }
            OptionValue::Numbers(numbers) => {
                self.count(4);
                self.list(&numbers);
            }
        }
    }
}

impl Reader<'_> {
    /// Options that this build lacks, such as the lab's, are dropped.
    #[inline(never)]
    pub fn options<T: Options + Default>(&mut self) -> Result<T> {
        let mut options = T::default();
        for _ in 0..self.count() {
            let (name, value) = (self.name(), self.option_value()?);
            if T::specs().iter().any(|spec| spec.name == name) {
                options.set(name, &value)?;
            }
        }
        Ok(options)
    }

    #[inline(never)]
    fn option_value(&mut self) -> Result<OptionValue> {
        let kind = self.word();
        self.require(kind <= 4)?;
        Ok(match kind {
            0 => OptionValue::Unset,
            1 => OptionValue::Flag(self.flag()),
            2 => OptionValue::Number(self.get()),
            3 => OptionValue::Name(self.name().into()),
            _ => {
                let mut numbers = Vec::new();
                self.list(&mut numbers)?;
                self.require(numbers.len() <= 4)?;
                OptionValue::Numbers(numbers)
            }
        })
    }
}
