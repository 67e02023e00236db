local parents = {}
local sum = 0
for i = 1, 5000000 do
    local parent, child = 1048576 + i % 500, 0x41303030 + i % 37
    local children = parents[parent]
    if not children then
        children = {}
        parents[parent] = children
    end
    children[child] = (children[child] or 0) + 1
    sum = (sum + (children[0x41303030] or 0)) % 1000003
end
print(sum)
