// Lets a description that was written for llvm-tblgen build where LLVM is not installed.

include "tdgen/SearchableTable.td"
