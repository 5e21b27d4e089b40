//! gettext's `Plural-Forms` header, whose expression in C says which form of a phrase a number takes.

const LONGEST_HEADER: usize = 600;
/// The expression is tried on the numbers up to this, as `msgfmt` does.
const LAST_TRIED: u64 = 1000;

type Operation = fn(u64, u64) -> Option<u64>;

/// Each with how tightly it binds. One that another starts with comes after that one.
const OPERATORS: [(&str, u8, Operation); 13] = [
    ("||", 1, |a, b| Some((a != 0 || b != 0).into())),
    ("&&", 2, |a, b| Some((a != 0 && b != 0).into())),
    ("==", 3, |a, b| Some((a == b).into())),
    ("!=", 3, |a, b| Some((a != b).into())),
    ("<=", 4, |a, b| Some((a <= b).into())),
    (">=", 4, |a, b| Some((a >= b).into())),
    ("<", 4, |a, b| Some((a < b).into())),
    (">", 4, |a, b| Some((a > b).into())),
    ("+", 5, |a, b| Some(a.wrapping_add(b))),
    ("-", 5, |a, b| Some(a.wrapping_sub(b))),
    ("*", 6, |a, b| Some(a.wrapping_mul(b))),
    ("/", 6, u64::checked_div),
    ("%", 6, u64::checked_rem),
];

#[derive(Debug)]
pub struct PluralForms {
    pub count: usize,
    choice: Expression,
}

#[derive(Debug)]
enum Expression {
    N,
    Number(u64),
    Binary(Operation, Box<[Self; 2]>),
    Conditional(Box<[Self; 3]>),
}

impl PluralForms {
    pub const ENGLISH: &str = "nplurals=2; plural=(n != 1);";

    pub fn parse(header: &str) -> Result<Self, String> {
        if header.len() > LONGEST_HEADER {
            return Err(format!("it is over the limit of {LONGEST_HEADER} characters"));
        }
        let field = |name: &str| {
            let mut fields = header.split(';').filter_map(|field| field.split_once('='));
            let (_, value) = fields
                .find(|field| field.0.trim() == name)
                .ok_or_else(|| format!("it has no `{name}=`. English has `{}`", Self::ENGLISH))?;
            Ok::<_, String>(value.trim())
        };
        let count = field("nplurals")?.parse().ok().filter(|&count| count > 0);
        let count = count.ok_or("`nplurals` must be a number above 0")?;
        let mut parser = Parser(field("plural")?);
        let choice = parser.conditional()?;
        if !parser.0.is_empty() {
            return Err(parser.expected("an operator"));
        }
        for n in 0..=LAST_TRIED {
            let form = choice.value(n).ok_or_else(|| format!("it divides by zero when n is {n}"))?;
            if form >= count as u64 {
                return Err(format!("it gives form {form} when n is {n}, but `nplurals` is {count}"));
            }
        }
        Ok(Self { count, choice })
    }

    /// Returns which `msgstr` is for `n`.
    pub fn index(&self, n: u64) -> usize {
        self.choice.value(n).filter(|&form| form < self.count as u64).unwrap_or(0) as usize
    }
}

impl Expression {
    fn value(&self, n: u64) -> Option<u64> {
        match self {
            Self::N => Some(n),
            Self::Number(number) => Some(*number),
            Self::Binary(operation, sides) => operation(sides[0].value(n)?, sides[1].value(n)?),
            Self::Conditional(parts) => parts[if parts[0].value(n)? != 0 { 1 } else { 2 }].value(n),
        }
    }
}

/// Holds the text that is still to be read.
struct Parser<'a>(&'a str);

impl Parser<'_> {
    fn conditional(&mut self) -> Result<Expression, String> {
        let condition = self.binary(0)?;
        if !self.take("?") {
            return Ok(condition);
        }
        let if_so = self.conditional()?;
        self.require(":")?;
        Ok(Expression::Conditional(Box::new([condition, if_so, self.conditional()?])))
    }

    /// Reads the operators that bind more tightly than `above`.
    fn binary(&mut self, above: u8) -> Result<Expression, String> {
        let mut left = self.operand()?;
        while let Some(&(sign, binding, operation)) = OPERATORS.iter().find(|it| self.0.starts_with(it.0))
            && binding > above
        {
            self.take(sign);
            left = Expression::Binary(operation, Box::new([left, self.binary(binding)?]));
        }
        Ok(left)
    }

    fn operand(&mut self) -> Result<Expression, String> {
        if self.take("n") {
            return Ok(Expression::N);
        }
        if self.take("!") {
            let [no, yes] = [0, 1].map(Expression::Number);
            return Ok(Expression::Conditional(Box::new([self.operand()?, no, yes])));
        }
        if self.take("(") {
            let inner = self.conditional()?;
            return self.require(")").map(|()| inner);
        }
        let digits = self.0.split(|it: char| !it.is_ascii_digit()).next().unwrap_or_default();
        let number = digits.parse().map_err(|_| self.expected("`n`, a number or `(`"))?;
        self.take(digits);
        Ok(Expression::Number(number))
    }

    fn take(&mut self, token: &str) -> bool {
        let Some(rest) = self.0.strip_prefix(token) else { return false };
        self.0 = rest.trim_start();
        true
    }

    fn require(&mut self, token: &str) -> Result<(), String> {
        if self.take(token) { Ok(()) } else { Err(self.expected(&format!("`{token}`"))) }
    }

    fn expected(&self, what: &str) -> String {
        match self.0 {
            "" => format!("expected {what} at its end"),
            rest => format!("expected {what} at `{rest:.16}`"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_language_takes_its_forms() {
        let numbers = [0, 1, 2, 5, 11, 12, 21, 22, 101, 112];
        for (header, forms) in [
            ("nplurals=1; plural=0;", [0; 10]),
            (PluralForms::ENGLISH, [1, 0, 1, 1, 1, 1, 1, 1, 1, 1]),
            ("nplurals = 2 ; plural = n>1", [0, 0, 1, 1, 1, 1, 1, 1, 1, 1]),
            (
                "nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);",
                [2, 0, 1, 2, 2, 2, 0, 1, 0, 2],
            ),
            (
                "nplurals=6; plural=n==0 ? 0 : n==1 ? 1 : n==2 ? 2 : n%100>=3 && n%100<=10 ? 3 : n%100>=11 ? 4 : 5;",
                [0, 1, 2, 3, 4, 4, 4, 4, 5, 4],
            ),
            ("nplurals=9; plural=8 - 4 - 2 + 2 * !n + 8 / 4 / 2;", [5, 3, 3, 3, 3, 3, 3, 3, 3, 3]),
        ] {
            let rule = PluralForms::parse(header).unwrap();
            assert_eq!(numbers.map(|n| rule.index(n)), forms, "{header}");
        }
    }

    #[test]
    fn a_bad_header_says_what_is_wrong() {
        let deep = format!("nplurals=1; plural={}", "(".repeat(LONGEST_HEADER - 20));
        for (header, cause) in [
            ("nplurals=INTEGER; plural=EXPRESSION;", "must be a number"),
            ("nplurals=2;", "no `plural=`"),
            ("nplurals=2; plural=(n != 1", "expected `)` at its end"),
            ("nplurals=2; plural=n = 1", "expected an operator at `= 1`"),
            ("nplurals=2; plural=n ? 1", "expected `:`"),
            ("nplurals=2; plural=n", "form 2 when n is 2"),
            ("nplurals=2; plural=1 / n", "divides by zero"),
            (&deep, "expected `n`"),
            (&deep.repeat(2), "over the limit"),
        ] {
            let error = PluralForms::parse(header).unwrap_err();
            assert!(error.contains(cause), "{error}");
        }
    }
}
