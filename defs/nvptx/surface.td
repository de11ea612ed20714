// Surface loads and stores: one for each geometry, texel and way to handle a stray coordinate.

defvar Axes = ["x", "y", "z"];

// An array of surfaces takes the index of its layer before the coordinates.
class SurfaceGeometry<int dimensions, bit is_array = false> {
  string Name = dimensions # "d" # !if(is_array, "_array", "");
  string Suffix = !if(is_array, "a", "") # dimensions # "d";
  list<string> Address = !if(is_array, ["layer"], [])
                         # !foreach(axis, !range(dimensions), Axes[axis]);
  // A vector has one, two or four members, so the last of three is given twice.
  string Text = "[$surface, \\{$" # !interleave(Address, ", $")
                # !if(!eq(!size(Address), 3), ", $" # Address[2], "") # "\\}]";
}

defvar SurfaceGeometries = [SurfaceGeometry<1>, SurfaceGeometry<1, true>,
                            SurfaceGeometry<2>, SurfaceGeometry<2, true>, SurfaceGeometry<3>];

defvar Channels = ["r", "g", "b", "a"];

// What one access moves. Each lane is an operand of its own, and PTX has no 8-bit registers.
class Texel<int lanes, int lane_bits> {
  int LaneBits = lane_bits;
  int Bits = !mul(lanes, lane_bits);
  string Name = !if(!gt(lanes, 1), "v" # lanes, "") # "i" # lane_bits;
  string Suffix = !if(!gt(lanes, 1), "v" # lanes # ".", "") # "b" # lane_bits;
  Type Lane = !cast<Type>("B" # !if(!lt(lane_bits, 16), 16, lane_bits));
  list<string> Lanes = !foreach(lane, !range(lanes), Channels[lane]);
  string Text = "\\{$" # !interleave(Lanes, ", $") # "\\}";
}

defvar TexelShapes = !foreach(lanes, [1, 2, 4], !foreach(width, [8, 16, 32, 64], Texel<lanes, width>));
defvar Texels = !filter(texel, !listflatten(TexelShapes), !le(texel.Bits, 128));

// What an access does when a coordinate is outside the surface.
class OutOfRange<string name, bit returns = true> {
  string Name = name;
  list<IntrinsicProperty> Properties = !if(returns, [IntrWillReturn], []);
}

def SurfaceClamp : OutOfRange<"clamp">;
def SurfaceTrap  : OutOfRange<"trap", returns = false>;
def SurfaceZero  : OutOfRange<"zero">;

defvar OutOfRangeModes = !instances<OutOfRange>();

// Some operands of one type, as an intrinsic and an instruction each see them.
class Group<Type type, list<string> names> {
  list<LLVMType> Types = !listsplat(type.InIntrinsic, !size(names));
  dag Registers = !dag(ins, !listsplat(type.Out, !size(names)), names);
}

// The intrinsic, and the instruction with the pattern that selects it.
multiclass SurfaceAccess<string mnemonic, bit stores, SurfaceGeometry geometry, Texel texel,
                         OutOfRange mode> {
  defvar handle = Group<B64, ["surface"]>;
  defvar address = Group<B32, geometry.Address>;
  defvar loaded = Group<texel.Lane, !if(stores, [], texel.Lanes)>;
  defvar stored = Group<texel.Lane, !if(stores, texel.Lanes, [])>;

  let TargetPrefix = "nvvm" in
  def int_nvvm_ # NAME
      : Intrinsic<loaded.Types, handle.Types # address.Types # stored.Types,
                  [!if(stores, IntrWriteMem, IntrReadMem), IntrNoCallback, IntrNoFree] # mode.Properties> {
    string ClangBuiltinName = !if(stores, "__nvvm_" # NAME, ?);
  }

  defvar inputs = !con(handle.Registers, address.Registers, stored.Registers);
  defvar call = !setdagop(inputs, !cast<Intrinsic>("int_nvvm_" # NAME));
  def !toupper(NAME) : Inst<!setdagop(loaded.Registers, outs), inputs,
      !interleave([mnemonic, geometry.Suffix, texel.Suffix, mode.Name], ".") # " "
      # !if(stores, geometry.Text # ", " # texel.Text, texel.Text # ", " # geometry.Text) # ";",
      [!if(stores, call, !con(!setdagop(loaded.Registers, set), (set call)))]>;
}

multiclass SurfaceFamily<string mnemonic, bit stores, list<Texel> texels = Texels,
                         list<OutOfRange> modes = OutOfRangeModes> {
  foreach geometry = SurfaceGeometries in
    foreach texel = texels in
      foreach mode = modes in
        defm _ # !interleave([geometry.Name, texel.Name, mode.Name], "_")
            : SurfaceAccess<mnemonic, stores, geometry, texel, mode>;
}

// Raw bits.
defm suld   : SurfaceFamily<"suld.b", stores = false>;
defm sust_b : SurfaceFamily<"sust.b", stores = true>;

// Converted to the format of the surface.
defm sust_p : SurfaceFamily<"sust.p", stores = true, modes = [SurfaceTrap],
                            texels = !filter(texel, Texels, !le(texel.LaneBits, 32))>;
