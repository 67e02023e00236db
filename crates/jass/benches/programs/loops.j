function main takes nothing returns nothing
    local integer sum = 0
    local integer i = 1
    local integer j
    loop
        exitwhen i > 5000
        set j = 1
        loop
            exitwhen j > 5000
            set sum = sum + i * j / 7
            if sum > 1000000000 then
                set sum = sum - 1000000000
            endif
            set j = j + 1
        endloop
        set i = i + 1
    endloop
    call BJDebugMsg(I2S(sum))
endfunction
