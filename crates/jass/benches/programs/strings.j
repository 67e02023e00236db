function main takes nothing returns nothing
    local integer sevens = 0
    local integer i = 1
    local integer at
    local integer length
    local string line
    loop
        exitwhen i > 400000
        set line = "unit " + I2S(i) + " of " + I2S(i / 3)
        set length = StringLength(line)
        set at = 0
        loop
            exitwhen at >= length
            if SubString(line, at, at + 1) == "7" then
                set sevens = sevens + 1
            endif
            set at = at + 1
        endloop
        set i = i + 1
    endloop
    call BJDebugMsg(I2S(sevens))
endfunction
