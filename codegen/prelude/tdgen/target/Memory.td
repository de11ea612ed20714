// Loads and stores. Their conditions are put to `Dag::memory_type`, `Dag::extension` and the like.

def ld : SDNode<"ld", SDTypeProfile<1, 1, [SDTCisPtrTy<1>]>, [SDNPHasChain, SDNPMayLoad]>;
def st : SDNode<"st", SDTypeProfile<0, 2, [SDTCisPtrTy<1>]>, [SDNPHasChain, SDNPMayStore]>;

// A field that is left unset asks nothing.
class MemoryFrag<dag operands, dag tree> : PatFrag<operands, tree> {
  // The type in memory, and that of its lanes.
  ValueType MemoryVT = ?;
  ValueType ScalarMemoryVT = ?;
  list<int> AddressSpaces = ?;
  // In bytes.
  int MinAlignment = ?;
  // If true, the access must leave its address as it is.
  bit IsUnindexed = ?;

  // `ld` and `st` take an atomic access only with this, or with one of the orderings.
  bit IsAtomic = ?;
  // If true, the access must have exactly that ordering.
  bit IsAtomicOrderingMonotonic = ?;
  bit IsAtomicOrderingAcquire = ?;
  bit IsAtomicOrderingRelease = ?;
  bit IsAtomicOrderingAcquireRelease = ?;
  bit IsAtomicOrderingSequentiallyConsistent = ?;
  // If false, these two ask for the opposite.
  bit IsAtomicOrderingAcquireOrStronger = ?;
  bit IsAtomicOrderingReleaseOrStronger = ?;
}

class LoadFrag<SDPatternOperator base> : MemoryFrag<(ops node:$address), (base node:$address)> {
  bit IsLoad = true;
  bit IsNonExtLoad = ?;
  bit IsAnyExtLoad = ?;
  bit IsSignExtLoad = ?;
  bit IsZeroExtLoad = ?;
}

class StoreFrag<SDPatternOperator base>
  : MemoryFrag<(ops node:$value, node:$address), (base node:$value, node:$address)> {
  bit IsStore = true;
  bit IsTruncStore = ?;
}

let IsUnindexed = true in {
  def load       : LoadFrag<ld> { let IsNonExtLoad = true; }
  def extload    : LoadFrag<ld> { let IsAnyExtLoad = true; }
  def sextload   : LoadFrag<ld> { let IsSignExtLoad = true; }
  def zextload   : LoadFrag<ld> { let IsZeroExtLoad = true; }
  def store      : StoreFrag<st> { let IsTruncStore = false; }
  def truncstore : StoreFrag<st> { let IsTruncStore = true; }
}

// `sextloadi8`, `truncstorei16` and so on.
foreach type = [i1, i8, i16, i32] in let MemoryVT = type in {
  foreach base = [extload, sextload, zextload] in def !cast<string>(base) # type : LoadFrag<base>;
  def "truncstore" # type : StoreFrag<truncstore>;
}
