; The mouse, a part of the refresh task. The hardware says only which way it has moved since it was last asked,
; as one of nine codes. The position in 424 and 425 is kept here, and has no limits.

!17,20,MouseStill,MouseN,MouseS,MouseW,MouseNW,MouseSW,MouseE,MouseNE,MouseSE;

MouseN:         L_ ALLONES, :MouseSameX;
MouseS:         L_ 1, :MouseSameX;
MouseW:         L_ 0, :MouseLeft;
MouseNW:        L_ ALLONES, :MouseLeft;
MouseSW:        L_ 1, :MouseLeft;
MouseE:         L_ 0, :MouseRight;
MouseNE:        L_ ALLONES, :MouseRight;
MouseSE:        L_ 1, :MouseRight;

MouseSameX:     T_ 0, :MouseMove;
MouseLeft:      T_ ALLONES, :MouseMove;
MouseRight:     T_ 1;

MouseMove:      MAR_ 424;
                Spare_ L;
                L_ MD+T;
                Temp_ L;                                x
                T_ MD;
                L_ Spare+T;
                MAR_ 424;
                Spare_ L;                               y
                MD_ Temp, TASK;
                MD_ Spare, :MouseRead;
