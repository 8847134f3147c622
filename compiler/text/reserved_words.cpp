// In these lists, braces stand for each of their choices, as in a shell: `{,i}vec{2,3}`.

#include "compiler/text/reserved_words.h"

#include <sstream>

namespace shadestep {
namespace {

void add_choices(const std::string& pattern, std::unordered_set<std::string>& words) {
  const size_t open = pattern.find('{');
  if (open == std::string::npos) {
    words.insert(pattern);
    return;
  }
  const size_t close = pattern.find('}');
  for (size_t at = open; at != close;) {
    const size_t end = pattern.find_first_of(",}", at + 1);
    add_choices(
        pattern.substr(0, open) + pattern.substr(at + 1, end - at - 1) + pattern.substr(close + 1),
        words);
    at = end;
  }
}

std::unordered_set<std::string> word_set(const std::string& patterns) {
  std::unordered_set<std::string> words;
  std::istringstream stream(patterns);
  for (std::string pattern; stream >> pattern;) {
    add_choices(pattern, words);
  }
  return words;
}

// C++'s, of which GLSL and HLSL reserve most.
constexpr const char* cpp_keywords = R"(
  alignas alignof and and_eq asm auto bitand bitor bool break case catch char char{8,16,32}_t class
  compl concept const consteval constexpr constinit {const,dynamic,reinterpret,static}_cast continue
  decltype default defined delete do double else enum explicit export extern false float for friend
  goto if inline int long main mutable namespace new noexcept not not_eq NULL nullptr operator or
  or_eq private protected public register requires return short signed sizeof static static_assert
  struct switch template this thread_local throw true try typedef typeid typename typeof union
  unsigned using virtual void volatile wchar_t while xor xor_eq half uint {,u}int{8,16,32,64}_t
  _{Alignas,Alignof,Atomic,BitInt,Bool,Complex,ExtInt,Float16,Generic,Imaginary,Noreturn,Pragma}
  _{Nonnull,Nullable,Null_unspecified,Static_assert,Thread_local,Decimal32,Decimal64,Decimal128} )";

constexpr const char* shared_library = R"(
  abs {,a}{cos,sin,tan}{,h} all any ceil clamp cross degrees determinant distance dot exp exp2
  faceforward floor fma frexp fwidth isinf isnan ldexp length log log2 max min modf normalize pow
  radians reflect refract round sign smoothstep sqrt step transpose trunc )";

// `length` is a method even where a struct has such a member.
constexpr const char* glsl_keywords = R"(
  active atomic_uint attribute buffer cast centroid {,device,queuefamily,workgroup,subgroup}coherent
  shadercallcoherent common demote discard external filter fixed flat {high,medium,low,super}p in
  inout input interface invariant layout length noinline nonprivate nonuniformEXT noperspective out
  output packed partition patch precise precision readonly resource restrict sample shared smooth
  subroutine terminateInvocation uniform varying writeonly float{16,32,64}_t sampler{,Shadow}
  {,b,d,f,h,i,u,f16,f32,f64,i8,i16,i32,i64,u8,u16,u32,u64}vec{2,3,4}
  {,d,f16,f32,f64}mat{2,3,4}{,x2,x3,x4} {,i,u,f16}subpassInput{,MS}
  {,i,u,f16,i64,u64}{sampler,image,texture}{1D,2D,3D,Cube,2DRect,3DRect,2DMS,Buffer}{,Array}{,Shadow}
  samplerExternal{OES,2DY2YEXT} per{primitive,view,vertex}{NV,EXT} taskNV taskPayloadSharedEXT
  {rayPayload,rayPayloadIn,hitAttribute,callableData,callableDataIn,accelerationStructure}{NV,EXT}
  rayQueryEXT {ignoreIntersection,terminateRay}EXT {f,i,u}coopmatNV hitObject{,Attribute}NV )";

constexpr const char* glsl_library = R"(
  atomic{Add,And,CompSwap,Counter,CounterDecrement,CounterIncrement,Exchange,Load,Max,Min,Or,Store,Xor}
  barrier controlBarrier bitCount bitfield{Extract,Insert,Reverse} dFd{x,y}{,Coarse,Fine}
  fwidth{Coarse,Fine} {Emit,EmitStream}Vertex {End,EndStream}Primitive equal notEqual
  {less,greater}Than{,Equal} find{L,M}SB {float,double,float16,half}BitsTo{Int,Uint}{,16,64}
  {int,uint}{,16,64}BitsTo{Float,Float16,Double,Half} fract ftransform groupMemoryBarrier
  image{Load,Samples,Size,Store} imageAtomic{Add,And,CompSwap,Exchange,Load,Max,Min,Or,Store,Xor}
  {i,u}mulExtended interpolateAt{Centroid,Offset,Sample} inverse inversesqrt matrixCompMult
  memoryBarrier{,AtomicCounter,Buffer,Image,Shared} mix mod noise{1,2,3,4} outerProduct roundEven
  {,un}pack{8,16,32,64} {,un}pack{Double,Float,Half,Int,Uint,Snorm,Unorm}{2x16,2x32,4x8,4x16}
  subpassLoad texelFetch{,Offset} texture{,Proj}{,Grad,Lod}{,Offset} textureGather{,Offset,Offsets}
  texture{QueryLevels,QueryLod,Samples,Size} {texture,shadow}{1D,2D,3D,Cube,2DRect}{,Proj}{,Lod}
  uaddCarry usubBorrow {min,max,mid}3 {anyInvocation,allInvocations,allInvocationsEqual} average
  averageRounded absoluteDifference {add,subtract}Saturate multiply32x16 count{Leading,Trailing}Zeros
  subgroup{,Inclusive,Exclusive,Clustered}{Add,And,Max,Min,Mul,Or,Xor}
  subgroup{All,AllEqual,Any,Barrier,Broadcast,BroadcastFirst,Elect,InverseBallot,QuadBroadcast}
  subgroupBallot{,BitCount,BitExtract,ExclusiveBitCount,InclusiveBitCount,FindLSB,FindMSB}
  subgroupMemoryBarrier{,Buffer,Image,Shared} subgroupShuffle{,Down,Up,Xor}
  subgroupQuadSwap{Diagonal,Horizontal,Vertical} )";

constexpr const char* hlsl_keywords = R"(
  {bool,int,uint,dword,half,float,double,min10float,min16float,min12int,min16int,min16uint}{,1,2,3,4}
  {bool,int,uint,dword,half,float,double,min10float,min16float,min12int,min16int,min16uint}{1,2,3,4}x{1,2,3,4}
  {float,int,uint}{16,32,64}_t{,1,2,3,4} {float,int,uint}{16,32,64}_t{1,2,3,4}x{1,2,3,4}
  {,u}int8_t4_packed {Append,Consume}StructuredBuffer {Constant,Texture}Buffer
  {,RW,RasterizerOrdered}{,ByteAddress,Structured}Buffer {texture,sampler}{,1D,2D,3D,CUBE}
  {,RW,RasterizerOrdered,Feedback}Texture{,1D,2D,2DMS,3D,Cube}{,Array} SubpassInput{,MS}
  {Blend,DepthStencil,Rasterizer,Sampler,SamplerComparison}State {DepthStencil,RenderTarget}View
  {Compile,Compute,Domain,Geometry,Hull,Pixel,Vertex}Shader {Input,Output}Patch
  {Line,Point,Triangle}Stream Ray{Desc,Query} RaytracingAccelerationStructure asm_fragment cbuffer
  center centroid column_major compile compile_fragment discard fxgroup globallycoherent groupshared
  in indices inout interface layout line lineadj linear matrix nointerpolation noperspective out
  packoffset pass Pass payload {pixel,vertex}{fragment,shader} point precise primitives row_major
  sample sampler_state shared snorm stateblock stateblock_state string tbuffer {t,T}echnique{,10,11}
  triangle triangleadj uniform unorm vector vertices {vert,frag,comp}_main stage_{in,out}put )";

constexpr const char* hlsl_library = R"(
  abort {All,Device,Group}MemoryBarrier{,WithGroupSync} as{double,float,int,uint}{,16} atan2
  CheckAccessFullyMapped clip countbits D3DCOLORtoUBYTE4 dd{x,y}{,_coarse,_fine} dot2add
  dot4add_{i,u}8packed dst errorf EvaluateAttribute{AtCentroid,AtSample,Centroid,Snapped} f16tof32
  f32tof16 firstbit{high,low} fmod frac GetRenderTargetSample{Count,Position} isfinite IsHelperLane
  Interlocked{Add,And,CompareExchange,CompareStore,Exchange,Max,Min,Or,Xor} lerp lit log10 mad mod
  msad4 mul noise NonUniformResourceIndex printf QuadRead{AcrossDiagonal,AcrossX,AcrossY,LaneAt}
  Quad{All,Any} rcp reversebits rsqrt saturate select sincos tex{1D,2D,3D,CUBE}{,bias,grad,lod,proj}
  WaveActive{AllEqual,AllTrue,AnyTrue,Ballot,BitAnd,BitOr,BitXor,CountBits,Max,Min,Product,Sum}
  Wave{GetLaneCount,GetLaneIndex,IsFirstLane,Match,ReadLaneAt,ReadLaneFirst}
  WavePrefix{CountBits,Product,Sum} {TraceRay,ReportHit,CallShader,IgnoreHit,DispatchMesh,Barrier}
  {Instance,Primitive,Geometry}Index InstanceID HitKind Ray{Flags,TMin,TCurrent} ObjectToWorld
  WorldToObject {World,Object}Ray{Direction,Origin} {,un}pack_{,clamp_}{s,u}8 )";

constexpr const char* msl_keywords = R"(
  assert compute constant device fragment kernel ray_data object_data thread threadgroup
  threadgroup_imageblock vertex metal is_function_constant_defined INFINITY NAN MAX{FLOAT,HALF}
  HUGE_VAL{,F,H} FP_ILOGB{0,NAN} CHAR_BIT {,S,U}CHAR_{MAX,MIN} {,U}{SHRT,INT,LONG}_{MAX,MIN}
  {FLT,HALF,DBL}_{DIG,DECIMAL_DIG,MANT_DIG,MAX,MIN,RADIX,EPSILON} {FLT,HALF,DBL}_{MAX,MIN}{,_10}_EXP
  M_{E,LOG2E,LOG10E,LN2,LN10,PI,PI_2,PI_4,1_PI,2_PI,2_SQRTPI,SQRT2,SQRT1_2}{,_F,_H}
  VARIABLE_TRACEPOINT STATIC_DATA_TRACEPOINT{,_V} )";

constexpr const char* msl_library = R"(
  {,packed_}{bool,char,uchar,short,ushort,int,uint,long,ulong,half,bfloat,float,double}{,2,3,4,8,16}
  {,packed_,simdgroup_}{half,float}{2,3,4,8}x{2,3,4,8} {size,ptrdiff,intptr,uintptr,nullptr}_t vec
  packed_vec matrix array array_ref string_ref sampler access address coord filter {mag,min,mip}_filter
  {s,t,r}_address border_color compare_func max_anisotropy lod_clamp bias level min_lod_clamp component
  gradient{2d,3d,cube} {texture,depth}{1d,2d,2d_ms,3d,cube}{,_array} texture_buffer imageblock
  interpolant interpolation uniform make_uniform mesh patch_control_point raytracing simd fast precise
  command_buffer {render,compute}_{command,pipeline_state} primitive_type visible_function_table
  numeric_limits {enable_if,conditional,remove_cv,remove_reference,make_scalar,make_unsigned}{,_t}
  is_{same,integral,signed,unsigned,scalar,vector,floating_point,arithmetic}{,_v} {true,false}_type
  atomic atomic_{bool,int,uint,ulong,float,flag,thread_fence} memory_order{,_relaxed} mem_flags
  atomic_{load,store,exchange,compare_exchange_weak,min,max}_explicit thread_scope
  atomic_fetch_{add,and,max,min,or,sub,xor}_explicit {threadgroup,simdgroup}_barrier discard_fragment
  absdiff {add,sub,mad}sat as_type atan2 clz ctz copysign {cos,sin,tan}pi dfd{x,y} divide exp10
  {distance,length}_squared {extract,insert,reverse}_bits fabs fdim f{max,min}{,3} {,f}median3
  {max,min}3 fmod fract {,r}hadd ilogb is{finite,normal,ordered,unordered} log10 {mad,mul}{24,hi} mix
  mod nextafter popcount powr rint rotate rsqrt saturate select signbit sincos get_num_samples
  get_sample_position pack_{float,half}_to_{snorm,unorm,srgb_unorm}{2x16,4x8,565,10a2}
  unpack_{snorm,unorm}{2x16,4x8,4x8_srgb,565,10a2}_to_{float,half} {r,rg,rgba}{8,16}{u,s}norm
  {simd,quad}_{all,and,any,ballot,broadcast,broadcast_first,is_first,max,min,or,product,sum,vote,xor}
  {simd,quad}_{active_threads_mask,is_helper_thread} {simd,quad}_shuffle{,_down,_up,_xor}
  {simd,quad}_shuffle_rotate_{down,up} {simd,quad}_prefix_{ex,in}clusive_{product,sum} )";

ReservedWords with_shared_words(const char* keywords, const char* library) {
  return {word_set(std::string(cpp_keywords) + keywords),
          word_set(std::string(shared_library) + library)};
}

}  // namespace

const ReservedWords& glsl_words() {
  static const ReservedWords words = with_shared_words(glsl_keywords, glsl_library);
  return words;
}

const ReservedWords& hlsl_words() {
  static const ReservedWords words = with_shared_words(hlsl_keywords, hlsl_library);
  return words;
}

const ReservedWords& msl_words() {
  static const ReservedWords words = with_shared_words(msl_keywords, msl_library);
  return words;
}

}  // namespace shadestep
