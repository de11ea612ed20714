//! Joins a generated selector to [`Graph`](tdgen_scan::graph::Graph).

/// Declares a module with the selector that the build script wrote as `$file`, and its test.
macro_rules! compare {
    ($(#[$attribute:meta])* $name:ident, $file:literal, $mutations:literal) => {
        mod $name {
            use std::collections::HashMap;

            use tdgen_scan::graph::{Emitted, Graph, Node};

            include!(concat!(env!("OUT_DIR"), "/", $file, ".rs"));
            include!(concat!(env!("OUT_DIR"), "/", $file, ".scan.rs"));

            struct Kinds(HashMap<String, NodeKind>);
            struct View<'v>(&'v Graph, &'v Kinds);

            impl View<'_> {
                fn node(&self, id: usize) -> &Node {
                    &self.0.nodes[id]
                }
            }

            impl Dag for View<'_> {
                type Value = usize;

                fn kind(&self, id: usize) -> Option<NodeKind> {
                    self.1.0.get(&self.node(id).kind).copied()
                }
                fn operand(&self, id: usize, index: usize) -> Option<usize> {
                    self.node(id).operands.get(index).copied()
                }
                fn value_type(&self, id: usize, result: usize) -> Option<ValueType> {
                    ValueType::from_name(self.node(id).types.get(result)?)
                }
                fn constant(&self, id: usize) -> Option<i64> {
                    self.node(id).constant
                }
                fn cond_code(&self, id: usize) -> Option<CondCode> {
                    CondCode::from_name(&self.node(id).names)
                }
                fn named_type(&self, id: usize) -> Option<ValueType> {
                    ValueType::from_name(&self.node(id).names)
                }
                fn splat(&self, id: usize) -> Option<i64> {
                    self.node(id).splat
                }
                fn is_pointer(&self, ty: ValueType) -> bool {
                    ty.name() == tdgen_scan::plain::POINTER
                }
                fn use_count(&self, id: usize) -> Option<usize> {
                    Some(self.node(id).uses)
                }
                fn can_fold(&self, id: usize, _: usize) -> bool {
                    self.node(id).can_fold
                }
                fn memory_type(&self, id: usize) -> Option<ValueType> {
                    ValueType::from_name(&self.node(id).memory.ty)
                }
                fn extension(&self, id: usize) -> Option<Extension> {
                    use Extension::{Any, Sign, Zero};
                    Some([Extension::None, Any, Sign, Zero][self.node(id).memory.extension])
                }
                fn is_truncating(&self, id: usize) -> Option<bool> {
                    Some(self.node(id).memory.is_truncating)
                }
                fn is_indexed(&self, id: usize) -> Option<bool> {
                    Some(self.node(id).memory.is_indexed)
                }
                fn ordering(&self, id: usize) -> Option<AtomicOrdering> {
                    use AtomicOrdering::*;
                    let weak = [NotAtomic, Unordered, Monotonic, Acquire, Release, AcquireRelease];
                    Some(*weak.get(self.node(id).memory.ordering).unwrap_or(&SequentiallyConsistent))
                }
                fn alignment_in_bytes(&self, id: usize) -> Option<usize> {
                    Some(self.node(id).memory.alignment as usize)
                }
                fn address_space(&self, id: usize) -> Option<u32> {
                    Some(self.node(id).memory.space)
                }
            }

            fn flatten(output: Output<usize>, out: &mut Vec<Emitted>) {
                out.push(match &output {
                    Output::Instruction(node) => Emitted::Instruction(node.opcode().name().into()),
                    Output::Operand(Operand::Value(id) | Operand::Inline(id)) => Emitted::Node(*id),
                    Output::Operand(Operand::Imm(number)) => Emitted::Number(*number),
                    Output::Operand(Operand::Register(it)) => Emitted::Named(it.name().into()),
                    Output::Operand(Operand::SubRegIndex(it)) => Emitted::Named(format!("{it:?}")),
                    Output::Operand(_) => return,
                });
                if let Output::Instruction(node) = output {
                    node.operands().for_each(|operand| flatten(operand, out));
                }
            }

            impl tdgen_scan::trials::Selector for Kinds {
                fn predicates_of_random_features(&self, random: &mut fastrand::Rng) -> Vec<bool> {
                    let features = Feature::ALL.iter().copied().filter(|_| random.usize(..2) == 0);
                    let holding = Predicates::of(&features.collect::<Features>());
                    Predicate::ALL.iter().map(|&it| holding.contains(it)).collect()
                }

                fn select(
                    &self,
                    graph: &Graph,
                    root: usize,
                    holds: &[bool],
                ) -> Option<(usize, Vec<Emitted>)> {
                    let holding = Predicate::ALL.iter().copied().filter(|&it| holds[it as usize]);
                    let found = select(&View(graph, self), root, &holding.collect())?;
                    let mut emitted = Vec::new();
                    flatten(found.result(), &mut emitted);
                    Some((found.pattern().index(), emitted))
                }
            }

            #[test]
            $(#[$attribute])*
            fn answers_as_a_scan_does() {
                let key = |kind: NodeKind| match Intrinsic::from_name(kind.name()) {
                    Some(intrinsic) => (intrinsic as usize + 1).to_string(),
                    None => kind.opcode().unwrap().to_owned(),
                };
                let kinds = Kinds(NodeKind::ALL.iter().map(|&kind| (key(kind), kind)).collect());
                tdgen_scan::trials::run(&load(), &kinds, $mutations);
            }
        }
    };
}

pub(crate) use compare;
