    li    a0, 10
    jal   factorial
    ecall

factorial:
    bnez  a0, recurse
    li    a0, 1
    ret
recurse:
    addi  sp, sp, -16
    sd    ra, 8(sp)
    sd    a0, 0(sp)
    addi  a0, a0, -1
    jal   factorial
    ld    t0, 0(sp)
    mul   a0, a0, t0        # n * (n - 1)!
    ld    ra, 8(sp)
    addi  sp, sp, 16
    ret
