// Flags: --gen-searchable-tables
class Csr;
