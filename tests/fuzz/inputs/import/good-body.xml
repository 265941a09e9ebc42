<mujoco><compiler eulerseq="zYx" boundinertia="1e-9"/><default><default class="c"><geom size="0.1 0.2"/></default></default>
<worldbody><body name="a" euler="1 2 3"><joint name="j"/><inertial pos="0 0 0" mass="1" diaginertia="1 1 5"/>
<geom class="c" type="capsule" fromto="0 0 0 1 2 3"/></body></worldbody></mujoco>
