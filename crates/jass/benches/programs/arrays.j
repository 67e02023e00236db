globals
    boolean array composite
endglobals

function CountPrimes takes integer limit returns integer
    local integer count = 0
    local integer i = 1
    local integer multiple
    loop
        exitwhen i > limit
        set composite[i] = false
        set i = i + 1
    endloop
    set i = 2
    loop
        exitwhen i > limit
        if not composite[i] then
            set count = count + 1
            set multiple = i + i
            loop
                exitwhen multiple > limit
                set composite[multiple] = true
                set multiple = multiple + i
            endloop
        endif
        set i = i + 1
    endloop
    return count
endfunction

function main takes nothing returns nothing
    local integer total = 0
    local integer round = 1
    loop
        exitwhen round > 1000
        set total = total + CountPrimes(8000)
        set round = round + 1
    endloop
    call BJDebugMsg(I2S(total))
endfunction
