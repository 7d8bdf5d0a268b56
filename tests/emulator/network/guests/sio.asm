; unsigned start_io(unsigned command);
.code start_io
        sio
        jmp     0, 3
