//! What an expression depends on. Its own text is marked, and what it uses is queued.

use super::scopes::{
    Argument, Arguments, Meaning, Need, Object, ObjectId, Part, Scope, Variable, VariableId, Walk,
};
use super::values::{ends_of, operands};
use crate::collecting::Collect;
use crate::source::Span;
use crate::store::{Kind, Symbol, ValueId};
use crate::syntax::Operator;
use crate::syntax::ast::{Domain, Expr, ExprKind, Operation, Range, Suffix};

/// Of a longer list, the other elements are not looked into.
const MOST_TURNS: usize = 1_000;

impl<'p> Walk<'p> {
    pub fn expression(&mut self, expr: &'p Expr, scope: Scope, part: Part) {
        match (&expr.kind, part) {
            (ExprKind::Identifier(text), part) => {
                self.marks.push(expr.span);
                self.name(self.evaluator.text(*text), expr.span.start, scope, part);
            }
            (ExprKind::Suffixed(first, suffixes), part) => {
                self.suffixed(first, suffixes, scope, part)
            }
            (ExprKind::List(elements, _), Some(part)) => {
                for element in part.iter().filter_map(|&index| elements.get(index)) {
                    self.need_whole(element, scope);
                }
            }
            (ExprKind::BitList(elements), Some(part)) => self.some_bits(elements, scope, &part),
            (ExprKind::Operation(operation), part) => {
                self.mark_around_operands(expr);
                self.operation(expr, operation, scope, part);
            }
            (ExprKind::Paste { operands, .. }, _) => {
                self.mark_around_operands(expr);
                self.need_whole(&operands[0], scope);
                operands[1..].iter().for_each(|operand| self.pasted_operand(operand, scope));
            }
            _ => {
                self.mark_around_operands(expr);
                operands(expr).into_iter().for_each(|operand| self.need_whole(operand, scope));
            }
        }
    }

    /// Marks what is the expression's own: a literal, or its brackets, commas, labels and operator.
    fn mark_around_operands(&mut self, expr: &Expr) {
        let mut start = expr.span.start;
        for operand in operands(expr) {
            if start < operand.span.start {
                self.marks.push(Span { start, end: operand.span.start });
            }
            start = operand.span.end;
        }
        if start < expr.span.end {
            self.marks.push(Span { start, end: expr.span.end });
        }
    }

    /// After `#` and in a record's name, a word that is not local is just text, unless it is a list.
    pub fn pasted_operand(&mut self, expr: &'p Expr, scope: Scope) {
        match &expr.kind {
            ExprKind::Paste { operands, .. } => {
                operands.iter().for_each(|operand| self.pasted_operand(operand, scope));
            }
            ExprKind::Identifier(text) => {
                let name = self.evaluator.text(*text);
                let is_global =
                    matches!(self.meaning(name, expr.span.start, scope), Meaning::Global);
                let global = self.evaluator.store.globals.get(&name).copied();
                if is_global && self.elements(global).is_none() {
                    self.marks.push(expr.span);
                } else {
                    self.need_whole(expr, scope);
                }
            }
            _ => self.need_whole(expr, scope),
        }
    }

    fn name(&mut self, name: Symbol, position: u32, scope: Scope, part: Part) {
        let meaning = self.meaning(name, position, scope);
        if let Some((expr, scope)) = self.follow(name, meaning, scope) {
            return self.need(Need::Expression(expr, scope, part));
        }
        match meaning {
            Meaning::Field(object) => self.need(Need::Field(object, name, part)),
            Meaning::Loop(domain, variable, scope) => self.need_turn(domain, variable, scope),
            Meaning::Name(used) => {
                let is_class = self.program.body(self.uses[used.0].template).is_some();
                if let (true, Some(object)) = (is_class, scope.object) {
                    return self.name_of(object);
                }
                let mut next = Some(used);
                while let Some(Arguments::Written(_, caller)) =
                    next.map(|it| self.uses[it.0].arguments)
                {
                    self.name_of_statement(caller);
                    next = caller.template;
                }
            }
            // A `defset`.
            Meaning::Global if part.is_none() => {
                self.need_members(self.evaluator.store.globals.get(&name).copied());
            }
            _ => {}
        }
    }

    /// The expression that a variable or a parameter stands for. Its declaration is marked.
    fn follow(
        &mut self,
        name: Symbol,
        meaning: Meaning<'p>,
        scope: Scope,
    ) -> Option<(&'p Expr, Scope)> {
        let (defvar, scope) = match meaning {
            Meaning::Local(defvar, scope) => (defvar, scope),
            Meaning::Global => self.global_variable(name)?,
            Meaning::Parameter(used, index) => {
                let parameter = self.parameter(used, index);
                self.marks.push(parameter.name.span);
                self.mark_type(&parameter.ty);
                let Argument::Expression(expr, scope) = self.argument(used, index, scope) else {
                    return None;
                };
                return Some((expr, scope));
            }
            _ => return None,
        };
        self.marks.push(defvar.name.span);
        Some((&defvar.value, scope))
    }

    /// What gave the variable of a loop its value in this turn.
    pub fn need_turn(&mut self, domain: &'p Domain, variable: Span, scope: Scope) {
        match (domain, self.turn_of(domain, variable, scope)) {
            (Domain::Bare(list), Some(turn)) => {
                self.need(Need::Expression(&list.first, scope, Some([turn].into())));
            }
            (Domain::Bare(range), None) => self.need_ranges(std::slice::from_ref(range), scope),
            (Domain::Braced(ranges), _) => self.need_ranges(ranges, scope),
        }
    }

    pub fn need_ranges(&mut self, ranges: &'p [Range], scope: Scope) {
        ends_of(ranges).for_each(|end| self.need_whole(end, scope));
    }

    /// A list that the source does not spell out depends on which defs there are.
    fn need_members(&mut self, list: Option<ValueId>) {
        for element in self.elements(list).into_iter().flatten().take(MOST_TURNS) {
            if let Some(def) = self.def(Some(element)) {
                self.need(Need::Existence(def));
            }
        }
    }

    fn some_bits(&mut self, elements: &'p [Expr], scope: Scope, bits: &[usize]) {
        // Where the element's lowest bit goes, until a width is not known.
        let mut low = Some(0);
        for element in elements.iter().rev() {
            let ty = self.value(element, scope).map(|value| self.evaluator.type_of(value));
            let width = ty.map(|ty| self.evaluator.store.types.width(ty).unwrap_or(1));
            let range = low.zip(width).map(|(low, width)| low..low + width);
            low = range.as_ref().map(|range| range.end);
            let Some(range) = range else {
                self.need_whole(element, scope);
                continue;
            };
            let own = bits.iter().filter(|bit| range.contains(bit)).map(|bit| bit - range.start);
            let own = own.collect_vec();
            if !own.is_empty() {
                self.need(Need::Expression(element, scope, Some(own.into())));
            }
        }
    }

    fn suffixed(&mut self, first: &'p Expr, suffixes: &'p [Suffix], scope: Scope, part: Part) {
        // What is asked of the value before each suffix, and then of the whole.
        let mut parts = vec![None; suffixes.len()];
        parts.push(part);
        for (index, suffix) in suffixes.iter().enumerate().rev() {
            parts[index] = self.part_before(suffix, scope, parts[index + 1].clone());
        }

        let mut object = None;
        if matches!(suffixes[0], Suffix::Field(_)) {
            object = self.written_class_value(first, scope);
        }
        if object.is_none() {
            self.need(Need::Expression(first, scope, parts[0].clone()));
        }
        let mut value = self.value(first, scope);
        for (index, suffix) in suffixes.iter().enumerate() {
            match suffix {
                Suffix::Field(written) => {
                    self.marks.push(written.span);
                    let (name, def) = (self.evaluator.name(*written), self.def(value));
                    if let Some(object) = object.take().or_else(|| Some(self.object(def?))) {
                        self.need(Need::Field(object, name, parts[index + 1].clone()));
                    }
                    value = def.and_then(|def| self.field_value(def, name));
                }
                Suffix::Bits(ranges, span) | Suffix::Slice { ranges, span, .. } => {
                    self.marks.push(*span);
                    self.need_ranges(ranges, scope);
                    value = match (parts[index].as_deref(), self.elements(value)) {
                        (Some(&[only]), Some(elements)) => elements.get(only).copied(),
                        _ => None,
                    };
                }
            }
        }
    }

    /// The part of a value that `suffix` takes, when `part` of the result is asked about.
    fn part_before(&mut self, suffix: &'p Suffix, scope: Scope, part: Part) -> Part {
        match (suffix, part) {
            (Suffix::Field(_), _) => None,
            (Suffix::Bits(ranges, _), Some(part)) => {
                let mut bits = self.numbers(ranges, scope)?;
                bits.reverse();
                Some(part.iter().filter_map(|&index| bits.get(index).copied()).collect())
            }
            (Suffix::Bits(ranges, _) | Suffix::Slice { ranges, .. }, _) => {
                Some(self.numbers(ranges, scope)?.into())
            }
        }
    }

    /// The class used as a value that `expr` is, or names. Knowing where it is written tells which of
    /// its arguments a field uses.
    fn written_class_value(&mut self, mut expr: &'p Expr, mut scope: Scope) -> Option<ObjectId> {
        while let ExprKind::Identifier(text) = expr.kind {
            self.marks.push(expr.span);
            let name = self.evaluator.text(text);
            (expr, scope) = self.follow(name, self.meaning(name, expr.span.start, scope), scope)?;
        }
        let ExprKind::Instance(written) = &expr.kind else { return None };
        let value = self.value(expr, scope);
        let (record, class) = (self.def(value)?, self.statement_of(self.class_named(written)?)?);
        self.marks.push(written.name.span);
        let used = self.use_of(class, written, scope);
        let id = *self.class_values.entry(used).or_insert(ObjectId(self.objects.len()));
        if id.0 == self.objects.len() {
            let layers = vec![Scope::new(class, Some(id), Some(used))];
            self.objects.push(Object { record, layers, expansions: Vec::new() });
        }
        Some(id)
    }

    fn operation(&mut self, expr: &'p Expr, operation: &'p Operation, scope: Scope, part: Part) {
        let operands = &operation.operands[..];
        match operation.operator {
            Operator::If => {
                self.need_whole(&operands[0], scope);
                let arms = match self.int(&operands[0], scope) {
                    Some(0) => &operands[2..],
                    Some(_) => &operands[1..2],
                    None => &operands[1..],
                };
                arms.iter().for_each(|arm| self.need(Need::Expression(arm, scope, part.clone())));
            }
            Operator::Cond => self.choice(None, operands, scope, part),
            Operator::Switch => self.choice(Some(&operands[0]), &operands[1..], scope, part),
            Operator::Foreach | Operator::Filter | Operator::Sort => {
                self.turns(&operands[0], &operands[1], &operands[2], scope, scope.variable);
            }
            Operator::Foldl => {
                self.need_whole(&operands[0], scope);
                // The total depends on nothing that the start and the body do not.
                let total = self.add_variable(&operands[2], None, scope.variable);
                self.turns(&operands[3], &operands[1], &operands[4], scope, total);
            }
            operator => {
                operands.iter().for_each(|operand| self.need_whole(operand, scope));
                if operator == Operator::Instances {
                    let found = self.value(expr, scope);
                    self.need_members(found);
                } else if operator == Operator::Exists {
                    self.need_def_named(&operands[0], scope);
                } else if matches!(operator, Operator::Isa | Operator::Repr) {
                    self.need_def_itself(operator, &operands[0], scope);
                }
            }
        }
    }

    fn need_def_named(&mut self, name: &'p Expr, scope: Scope) -> Option<()> {
        let name = self.value(name, scope)?;
        let values = &mut self.evaluator.store.values;
        let name = values.symbol_spelt_by(name)?;
        let (def, _) = values.def_named(name)?;
        self.need(Need::Existence(def));
        Some(())
    }

    /// `!isa` looks at the classes of a def, and `!repr` at its fields too.
    fn need_def_itself(&mut self, operator: Operator, operand: &'p Expr, scope: Scope) {
        let value = self.value(operand, scope);
        let Some(def) = self.def(value) else { return };
        let object = self.object(def);
        self.inheritance(object, None);
        if operator == Operator::Repr {
            for field in self.evaluator.store.fields_of(def).to_vec() {
                self.need(Need::Field(object, field.name, None));
            }
        }
    }

    /// The tests of `!cond`, or of `!switch` on a `key`, up to the one that holds, and its arm.
    fn choice(&mut self, key: Option<&'p Expr>, clauses: &'p [Expr], scope: Scope, part: Part) {
        key.inspect(|key| self.need_whole(key, scope));
        for clause in clauses.chunks(2) {
            let holds = match (clause, key) {
                ([test, _], None) => self.int(test, scope).map(|test| test != 0),
                ([case, _], Some(key)) => self.are_equal(key, case, scope),
                _ => Some(true),
            };
            if let [test, _] = clause {
                self.need_whole(test, scope);
            }
            if holds != Some(false) {
                self.need(Need::Expression(&clause[clause.len() - 1], scope, part.clone()));
            }
            if holds == Some(true) {
                return;
            }
        }
    }

    fn are_equal(&mut self, first: &'p Expr, second: &'p Expr, scope: Scope) -> Option<bool> {
        let pair = [self.value(first, scope)?, self.value(second, scope)?];
        let (kind, ty) = (Kind::Operation(Operator::Eq), crate::store::TypeId::BIT);
        let equal = self.evaluator.apply(kind, ty, &pair, first.span).ok()?;
        Some(self.evaluator.store.values.to_int(equal)? != 0)
    }

    /// The `body` of an operator, with its `variable` as each element of `list`.
    fn turns(
        &mut self,
        variable: &Expr,
        list: &'p Expr,
        body: &'p Expr,
        scope: Scope,
        outer: Option<VariableId>,
    ) {
        self.need_whole(list, scope);
        let list = self.value(list, scope);
        let values: Vec<_> = match self.elements(list) {
            Some(elements) => elements.into_iter().take(MOST_TURNS).map(Some).collect_vec(),
            None => vec![None],
        };
        for value in values {
            let variable = self.add_variable(variable, value, outer);
            self.need_whole(body, Scope { variable, ..scope });
        }
    }

    fn add_variable(
        &mut self,
        written: &Expr,
        value: Option<ValueId>,
        outer: Option<VariableId>,
    ) -> Option<VariableId> {
        let ExprKind::Identifier(text) = written.kind else { return outer };
        self.variables.push(Variable { name: self.evaluator.text(text), value, outer });
        Some(VariableId(self.variables.len() - 1))
    }
}
