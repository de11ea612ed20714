// Surface loads and stores: one for each geometry, texel and way to handle a stray coordinate.

include "tdgen/Intrinsics.td"

// An array of surfaces takes the index of its layer before the coordinates.
class SurfaceGeometry<int dimensions, bit is_array = false> {
  string Name = dimensions # "d" # !if(is_array, "_array", "");
  list<LLVMType> Address = !listsplat(llvm_i32_ty, !add(is_array, dimensions));
}

defvar SurfaceGeometries = [SurfaceGeometry<1>, SurfaceGeometry<1, true>,
                            SurfaceGeometry<2>, SurfaceGeometry<2, true>, SurfaceGeometry<3>];

// What one access moves. Each lane is an operand of its own, and PTX has no 8-bit registers.
class Texel<int lanes, int lane_bits> {
  int LaneBits = lane_bits;
  int Bits = !mul(lanes, lane_bits);
  string Name = !if(!gt(lanes, 1), "v" # lanes, "") # "i" # lane_bits;
  defvar register_bits = !if(!lt(lane_bits, 16), 16, lane_bits);
  list<LLVMType> Lanes = !listsplat(!cast<LLVMType>("llvm_i" # register_bits # "_ty"), lanes);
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

// The first parameter is the handle of the surface.
let TargetPrefix = "nvvm" in
class SurfaceAccess<list<LLVMType> loaded, list<LLVMType> stored, IntrinsicProperty effect,
                    SurfaceGeometry geometry, OutOfRange mode>
    : Intrinsic<loaded, [llvm_i64_ty] # geometry.Address # stored,
                [effect, IntrNoCallback, IntrNoFree] # mode.Properties>;

multiclass SurfaceFamily<bit stores, list<Texel> texels = Texels,
                         list<OutOfRange> modes = OutOfRangeModes> {
  foreach geometry = SurfaceGeometries in
    foreach texel = texels in
      foreach mode = modes in {
        defvar form = !interleave([NAME, geometry.Name, texel.Name, mode.Name], "_");
        if stores then
          def int_nvvm_ # form : SurfaceAccess<[], texel.Lanes, IntrWriteMem, geometry, mode>,
                                 ClangBuiltin<"__nvvm_" # form>;
        else
          def int_nvvm_ # form : SurfaceAccess<texel.Lanes, [], IntrReadMem, geometry, mode>;
      }
}

// Raw bits.
defm suld   : SurfaceFamily<stores = false>;
defm sust_b : SurfaceFamily<stores = true>;

// Converted to the format of the surface.
defm sust_p : SurfaceFamily<stores = true, modes = [SurfaceTrap],
                            texels = !filter(texel, Texels, !le(texel.LaneBits, 32))>;
