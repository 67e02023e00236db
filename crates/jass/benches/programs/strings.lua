local sub = string.sub
local sevens = 0
for i = 1, 400000 do
    local line = "unit " .. i .. " of " .. i // 3
    for at = 1, #line do
        if sub(line, at, at) == "7" then sevens = sevens + 1 end
    end
end
print(sevens)
