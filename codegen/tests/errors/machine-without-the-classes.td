// Flags: --gen-dag-isel
def Alone;
