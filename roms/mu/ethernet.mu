; The Ethernet task. The board has a phase encoder, a CRC and one 16-word queue that serves either direction.
; Addresses, buffers and the backoff after a collision are all done here.
;
;       600   status, posted at the end     603         load: a 1 for each attempt to send
;       601   the interrupt to raise then   604, 605    input buffer: size, address
;       602   words left in the buffer      606, 607    output buffer: size, address
;       610   the host address to accept
;
; SIO sets two flags on the board: send, receive, or both for reset. The task never BLOCKs. It is awake while
; there is a flag to see, a word to move, a countdown tick or something to post, so it sleeps by removing the
; cause, and must not remove it and TASK while it still has work to do.

$ResetBoard     $L16014,0,0;    EPFCT as a function: also ANDs the board's status into the bus

; What is posted: the reason in the high byte, over a mask for the board's status, in which 0 means trouble.
$InputDone      $377;
$OutputDone     $777;
$BufferOverflow $1377;
$LoadOverflow   $1777;
$EmptyBuffer    $2377;
$Aborted        $2777;
$Impossible     $3377;

; The board's branches use the bits 4 and 10. Post absorbs them all, and bit 1 as well.
%14,15,1,NoFlags,Output,Input,Post;
!1,2,Arm,Unarmed;
%4,14,10,Woken,ListenAborted;
%4,4,0,Tick,Filter;
!1,2,Doze,SendAfterWait;
!1,2,OneHost,Promiscuous;
!1,2,NotBroadcast,Broadcast;
!1,2,Reject,Accept;
!1,2,HasBuffer,NoBuffer;
%4,4,4,PostEmpty;
%4,4,0,SendWord,ReceiveWord;
%4,14,10,Receiving,ReceiveEnded;
!1,2,StoreReceived,BufferFull;
!1,2,Attempt,GiveUp;
!1,2,BackOff,Send;
!1,2,Listen,Deaf;
%15,15,0,Sending,,SendEnded,,Collision,,SendAborted,Sent;
!1,2,MoreToSend,LastToSend;

Ethernet:       ERBFCT;
                L_ Aborted, :NoFlags;
NoFlags:        L_ Impossible, :Post;

; Every command ends here, with the reason in L.

Post:           MAR_ 602;
                Temp_ L;
                MD_ EtherCount;
                MAR_ 600;
                T_ Requests;
                MD_ Temp, ResetBoard;
                L_ MD OR T, TASK;                       601, the other word of the pair
                Requests_ L, :Ethernet;

; WAITING, for a packet or for a backoff to end, or both. EtherCount is the ticks left, or -1 for no limit.

Input:          L_ ALLONES;
                EtherCount_ L;
Reject:         ResetBoard;
Listen:         L_ EtherCount, EISFCT;
Doze:           SH<0;
                TASK, :Arm;
Arm:            EWFCT, :Wake;                           last of all: running would cancel a tick
Unarmed:        NOP;

Wake:           L_ EILFCT, EBFCT;
                Temp_ L LCY 8, ECBFCT, :Woken;
ListenAborted:  L_ Aborted, :Post;
Woken:          MAR_ 610, :Tick;
Tick:           L_ EtherCount-1, BUS=0;
                EtherCount_ L, :Doze;

; A packet's first byte says who it is for. Take it if that is this host or 0, or if this host is 0.

Filter:         T_ 377;
                L_ MD AND T;
                T_ Temp.T, SH=0;
                Temp_ L, L_ T, :OneHost;
OneHost:        L_ Temp-T, SH=0;
                SH=0, :NotBroadcast;
NotBroadcast:   NOP, :Reject;
Promiscuous:    NOP, :Accept;
Broadcast:      NOP, :Accept;
Accept:         MAR_ 604;
                NOP, :OpenBuffer;

; Both directions load their buffer here. Only a receiver has anything in the queue.

SendAfterWait:  ResetBoard;
Send:           MAR_ 606;
                EOSFCT;
OpenBuffer:     L_ MD;
                T_ MD-1, SH=0;
                EtherCount_ L, L_ T, ECBFCT, TASK, :HasBuffer;
HasBuffer:      EtherWord_ L, :SendWord;
NoBuffer:       NOP, :PostEmpty;
PostEmpty:      L_ EmptyBuffer, :Post;

; RECEIVING. The board wakes the task only for a word that has another behind it, so the CRC is never stored.

ReceiveWord:    MAR_ T_ EtherWord+1, EBFCT;
                L_ EtherCount-1, BUS=0, :Receiving;
Receiving:      NOP, :StoreReceived;
StoreReceived:  MD_ EIDFCT;
                EtherCount_ L, L_ T, TASK;
                EtherWord_ L, :ReceiveWord;
ReceiveEnded:   L_ InputDone, :Post;
BufferFull:     L_ BufferOverflow, :Post;

; SENDING. Each attempt shifts a 1 into the load, and first waits a random number of ticks masked by the old
; load: none the first time, then up to 1, 3, 7 and so on. That is binary exponential backoff, with the clock
; for dice. The sixteenth collision fills the word, and the task gives up.

Collision:      ResetBoard, :ReadLoad;
Output:         ResetBoard;
ReadLoad:       MAR_ 603;
                EOSFCT;                                 with an empty queue, this only keeps the task awake
                L_ T_ MD;
                EtherCount_ L;
                L_ EtherCount+T+1, SH<0, TASK;
                EtherWord_ L, :Attempt;
GiveUp:         L_ LoadOverflow, :Post;
Attempt:        MAR_ 603;
                L_ Clock;
                MD_ EtherWord;
                Temp_ L RSH 1;
                L_ Temp;
                Temp_ L RSH 1;
                T_ 377;
                T_ Temp.T;
                L_ EtherCount AND T;
                SH=0, TASK;
                EtherCount_ L, :BackOff;

; Listen meanwhile if there is an input buffer: the other party to the collision may be calling this host.

BackOff:        MAR_ 604;
                ResetBoard;
                SINK_ MD, BUS=0;
                NOP, :Listen;
Deaf:           TASK, :Arm;

; The board starts when its queue is full or has the last word, and the cable is quiet.

SendWord:       MAR_ T_ EtherWord+1, EBFCT;
                L_ EtherCount-1, :Sending;
Sending:        EtherCount_ L, SH=0;
                L_ T, :MoreToSend;
MoreToSend:     EODFCT_ MD, TASK;
WordSent:       EtherWord_ L, :SendWord;
LastToSend:     EODFCT_ MD;
                EEFCT;
                TASK, :WordSent;                        until the packet has gone or collided

SendEnded:      SINK_ EtherCount, BUS=0;
                NOP, :SendAborted;
SendAborted:    L_ Aborted, :Post;
Sent:           L_ OutputDone, :Post;
